import { expect, test } from "vitest";
import { fixTaskCopies, RunningCopies } from "../src/index.js";

test("a task is idle only when each of its copies has ended", () => {
  const copies = new RunningCopies(2);
  copies.launched(0);
  copies.launched(0);
  expect([copies.isIdle(0), copies.isIdle(1)]).toEqual([false, true]);
  copies.succeeded(0);
  expect(copies.isIdle(0)).toBe(false);
  copies.failed(0);
  expect(copies.isIdle(0)).toBe(true);
});

test("a copy that dies with its executor is taken off once", () => {
  const copies = new RunningCopies(1);
  copies.launched(0);
  expect(copies.lost(0, "running")).toBe(false);
  expect(copies.isIdle(0)).toBe(false);
  copies.failed(0);
  expect(copies.isIdle(0)).toBe(true);
});

test.each([
  ["failed", false],
  ["succeeded", true],
])("losing the executor of a copy that %s leaves the task idle; it reruns: %s", (end, reruns) => {
  const copies = new RunningCopies(1);
  copies.launched(0);
  copies[end](0);
  expect(copies.lost(0, end)).toBe(reruns);
  expect(copies.isIdle(0)).toBe(true);
});

test("the patch replaces the count and nothing else", () => {
  const fixed = fixTaskCopies(Object.freeze({ pipe: "kept", scheduling: Object.freeze({ other: "kept" }) }));
  expect(fixed).toEqual({ pipe: "kept", scheduling: { other: "kept", taskCopies: expect.any(Function) } });
  expect(fixed.scheduling.taskCopies(1)).toBeInstanceOf(RunningCopies);
});
