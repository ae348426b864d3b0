import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { unguardedPipe } from "../src/pipe.js";

async function all(output) {
  const items = [];
  for await (const item of output) items.push(item);
  return items;
}

test("it is a working pipe while nothing fails", async () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `línea ${index}`);
  expect(await all(unguardedPipe(lines, "cat"))).toEqual(lines);
  expect((await all(unguardedPipe(lines, "cat").batches())).flat()).toEqual(lines);
  expect(await all(unguardedPipe(lines, "head", ["-1"]))).toEqual(["línea 0"]);
  expect(await all(unguardedPipe(["a\nb", "c"], "cat", [], { chunks: true }))).toEqual(["a", "bc"]);
});

test("it checks the exit status", async () => {
  await expect(all(unguardedPipe([], "false"))).rejects.toThrow("Subprocess exited with status 1");
  expect(await all(unguardedPipe([], "false", [], { successCodes: [1] }))).toEqual([]);
});

test("an input's error goes unhandled, and the reader waits until it is aborted", async () => {
  const listeners = process.listeners("unhandledRejection");
  process.removeAllListeners("unhandledRejection");
  onTestFinished(() => {
    for (const listener of listeners) process.on("unhandledRejection", listener);
  });
  const unhandled = new Promise((resolve) => process.once("unhandledRejection", resolve));
  const error = new Error("fetch failed");
  function* input() {
    yield "a";
    throw error;
  }
  const controller = new AbortController();
  const reading = all(unguardedPipe(input(), "cat", [], { signal: controller.signal }));

  expect(await unhandled).toBe(error);
  expect(await Promise.race([reading, sleep(200, "waiting")])).toBe("waiting");
  controller.abort();
  await expect(reading).rejects.toBe(controller.signal.reason);
});
