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

test.each(["failed", "succeeded"])("a repeated %s() is refused, and the task can still run", (end) => {
  const copies = new RunningCopies(1);
  copies.launched(0);
  copies[end](0);
  expect(() => copies[end](0)).toThrow("task 0 has no running copy");
  expect(copies.isIdle(0)).toBe(true);
  copies.launched(0);
  expect(copies.isIdle(0)).toBe(false);
});

test("one copy too many is refused, and does not make the task idle", () => {
  const copies = new RunningCopies(1);
  for (let copy = 0; copy < 65_535; copy++) copies.launched(0);
  expect(() => copies.launched(0)).toThrow(RangeError);
  expect(copies.isIdle(0)).toBe(false);
});

test.each([
  ["task-1", TypeError],
  ["length", TypeError],
  ["0", TypeError],
  [undefined, TypeError],
  [2, RangeError],
  [-1, RangeError],
  [0.5, RangeError],
])("every method refuses the task %s", (task, kind) => {
  const copies = new RunningCopies(2);
  for (const method of ["launched", "succeeded", "failed", "lost", "isIdle"]) {
    expect(() => copies[method](task, "failed")).toThrow(kind);
  }
  expect(copies.isIdle(0)).toBe(true);
});

test("refuses a state that it does not know, and a size that is no count", () => {
  expect(() => new RunningCopies(1).lost(0, "success")).toThrow('not "success"');
  for (const tasks of [undefined, Number.NaN, 1.5, [0, 1]]) {
    expect(() => new RunningCopies(tasks)).toThrow("tasks must be an integer from 0");
  }
});

test("the patch replaces the count and nothing else", () => {
  const fixed = fixTaskCopies(Object.freeze({ pipe: "kept", scheduling: Object.freeze({ other: "kept" }) }));
  expect(fixed).toEqual({ pipe: "kept", scheduling: { other: "kept", taskCopies: expect.any(Function) } });
  expect(fixed.scheduling.taskCopies(1)).toBeInstanceOf(RunningCopies);
});
