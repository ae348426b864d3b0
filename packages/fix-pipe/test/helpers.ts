import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, vi } from "vitest";
import { pipe } from "../src/index.js";

export const dir = realpathSync(mkdtempSync(join(tmpdir(), "pipe-test-")));
afterAll(() => rmSync(dir, { recursive: true }));

export const sh = (input, script, options) => pipe(input, "sh", ["-c", script], options);
export const never = new Promise(() => {});
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

export async function all(output) {
  const items = [];
  for await (const item of output) items.push(item);
  return items;
}

export const errorOf = (output) =>
  all(output).then(
    () => expect.unreachable("the pipe succeeded"),
    (error) => error,
  );

/** An orphan that nobody has reaped yet is dead all the same. */
export const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout.toString().trim());
export const expectGone = (pids) => eventually(() => expect(pids.filter(isRunning)).toEqual([]));
export const FAMILY = 'sleep 1000 & echo "$$ $!"; wait';

export function endless() {
  const state = { taken: 0, closed: false };
  function* lines() {
    try {
      for (;;) yield `line ${state.taken++}`;
    } finally {
      state.closed = true;
    }
  }
  return { state, lines: lines() };
}
