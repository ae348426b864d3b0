import assert from "node:assert/strict";
import type { Ending, RunWorkload } from "../workload.js";

/** A blocked read on a real child cannot be proved hung. The wait begins when the input throws. */
const DEADLINE_MS = 500;

export const run: RunWorkload = async ({ variant, tasks: lines }) => {
  const failure = new Error("the input could not be fetched");
  const deadline = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  function* input(): Generator<string> {
    for (let line = 0; line < lines / 2; line++) yield `line${line}`;
    timer = setTimeout(() => deadline.abort(), DEADLINE_MS);
    throw failure;
  }
  // As in Spark's local mode, the process outlives an error that the writer leaves unhandled.
  const carryOn = (reason: unknown): void => {
    if (reason !== failure) throw reason;
  };

  const received: string[][] = [];
  let ending: Ending = { outcome: "error-lost", detail: "the output ended as if it were complete" };
  process.on("unhandledRejection", carryOn);
  const start = performance.now();
  try {
    const output = variant.pipe(input(), "cat", [], { signal: deadline.signal });
    for await (const batch of output.batches()) received.push(batch);
  } catch (error) {
    if (timer === undefined) throw error;
    if (deadline.signal.aborted) {
      ending = {
        outcome: "error-lost",
        detail: `the task still waited ${DEADLINE_MS} ms after its input threw`,
      };
    } else if (error === failure)
      ending = { outcome: "finished", detail: "the task got its input's own error" };
    else ending = { outcome: "error-lost", detail: `the task got another error: ${error}` };
  } finally {
    clearTimeout(timer);
    process.off("unhandledRejection", carryOn);
  }
  const ms = performance.now() - start;

  assert.ok(timer !== undefined, "the pipe stopped before it had read its input");
  const wrong = received.flat().findIndex((text, line) => text !== `line${line}`);
  assert.ok(wrong < 0, `line ${wrong} of the output is not line ${wrong} of the input`);
  return { ...ending, ms };
};
