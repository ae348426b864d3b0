import { expect, test } from "vitest";
import { fixPendingTasks, PendingStack } from "../src/index.js";

const always = () => true;

function stackOf(tasks) {
  const stack = new PendingStack();
  for (const task of tasks) stack.add(task);
  return stack;
}

test("gives tasks back last in, first out, however far it has grown", () => {
  const tasks = Array.from({ length: 1000 }, (_, task) => task);
  const stack = stackOf(tasks);
  expect(tasks.map(() => stack.take(always))).toEqual(tasks.toReversed());
  expect(stack.take(always)).toBeUndefined();
});

test("drops the refused entries above the one it returns, and looks no further", () => {
  const stack = stackOf([0, 1, 2, 3]);
  const asked = [];
  const task = stack.take((candidate) => {
    asked.push(candidate);
    return candidate < 2;
  });
  expect({ task, asked, size: stack.size }).toEqual({ task: 1, asked: [3, 2, 1], size: 1 });
});

test("a task that is added again goes on top, and launches once", () => {
  const stack = stackOf([5, 6, 5]);
  const running = new Set();
  const launch = () => stack.take((task) => !running.has(task) && Boolean(running.add(task)));
  expect([launch(), launch(), launch()]).toEqual([5, 6, undefined]);
});

test("can be filled again once it is empty", () => {
  const stack = stackOf([1, 2]);
  expect(stack.take(() => false)).toBeUndefined();
  stack.add(0);
  expect(stack.take(always)).toBe(0);
});

test("holds every 32-bit integer as it is", () => {
  const stack = stackOf([-(2 ** 31), 2 ** 31 - 1]);
  expect([stack.take(always), stack.take(always)]).toEqual([2 ** 31 - 1, -(2 ** 31)]);
});

test.each([
  ["job-7", TypeError],
  ["7", TypeError],
  [undefined, TypeError],
  [{ id: 7 }, TypeError],
  [1.5, RangeError],
  [Number.NaN, RangeError],
  [2 ** 31, RangeError],
])("refuses the task %s, and keeps what it holds", (task, kind) => {
  const stack = stackOf([3]);
  expect(() => stack.add(task)).toThrow(kind);
  expect([stack.take(always), stack.take(always)]).toEqual([3, undefined]);
});

test.each([Number.NaN, -1, 1.5, "many", [1, 2]])("refuses a capacity of %s", (capacity) => {
  expect(() => new PendingStack(capacity)).toThrow("capacity must be an integer from 0");
});

test("the patch replaces the pending lists and nothing else", () => {
  const fixed = fixPendingTasks(
    Object.freeze({ pipe: "kept", scheduling: Object.freeze({ other: "kept" }) }),
  );
  expect(fixed).toEqual({ pipe: "kept", scheduling: { other: "kept", pendingList: expect.any(Function) } });
  expect(fixed.scheduling.pendingList("host")).toBeInstanceOf(PendingStack);
});
