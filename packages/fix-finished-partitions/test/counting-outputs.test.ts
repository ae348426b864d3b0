import { expect, test } from "vitest";
import { CountingOutputs, fixFinishedPartitions, markAfterJoiningPool } from "../src/index.js";

/** Partition `n` has succeeded on `executors[n]`, and one more partition has not. */
function finishedOn(...executors) {
  const record = new CountingOutputs(executors.length + 1);
  for (const [partition, executor] of executors.entries()) record.add(partition, executor);
  return { record, finished: () => [...executors.keys(), executors.length].filter((n) => record.has(n)) };
}

test("holds the partitions that succeeded, on executor 0 too", () => {
  expect(finishedOn(0, 1).finished()).toEqual([0, 1]);
});

test("an executor's loss forgets its partitions and keeps the rest", () => {
  const { record, finished } = finishedOn(0, 1, 0, 2);
  record.executorLost(0);
  expect(finished()).toEqual([1, 3]);
});

test("a success that arrives after its executor's loss does not count", () => {
  const { record, finished } = finishedOn(1);
  record.executorLost(0);
  record.add(1, 0);
  expect(finished()).toEqual([0]);
});

test("a lost output forgets one partition, and its live executor can compute it again", () => {
  const { record, finished } = finishedOn(0, 0);
  record.outputLost(1, 0);
  expect(finished()).toEqual([0]);
  record.add(1, 0);
  expect(finished()).toEqual([0, 1]);
});

test("late news of a loss spares a newer success elsewhere", () => {
  const { record, finished } = finishedOn(0);
  record.add(0, 1);
  record.outputLost(0, 0);
  record.executorLost(0);
  expect(finished()).toEqual([0]);
});

test("names the partitions that were lost, until they succeed again, and none that has yet to run", () => {
  const { record } = finishedOn(0, 1, 0, 2);
  expect(record.lostPartitions()).toEqual([]);
  record.executorLost(0);
  record.outputLost(3, 2);
  record.outputLost(4, 2);
  expect(record.lostPartitions()).toEqual([0, 2, 3]);
  record.add(2, 1);
  record.add(3, 2);
  expect(record.lostPartitions()).toEqual([0]);
});

test.each([
  ["worker-1", TypeError],
  ["0", TypeError],
  [undefined, TypeError],
  [null, TypeError],
  [-1, RangeError],
  [0.5, RangeError],
  [Number.NaN, RangeError],
  [2 ** 32, RangeError],
])("refuses %s wherever it takes a number, and keeps what it holds", (value, kind) => {
  const { record, finished } = finishedOn(0);
  expect(() => new CountingOutputs(value)).toThrow(kind);
  expect(() => record.add(value, 0)).toThrow(kind);
  expect(() => record.add(0, value)).toThrow(kind);
  expect(() => record.has(value)).toThrow(kind);
  expect(() => record.executorLost(value)).toThrow(kind);
  expect(() => record.outputLost(value, 0)).toThrow(kind);
  expect(() => record.outputLost(0, value)).toThrow(kind);
  expect(finished()).toEqual([0]);
});

test("refuses a partition past the last, and an executor past the largest that it can hold", () => {
  const { record, finished } = finishedOn(2 ** 31 - 2);
  expect(() => record.add(2, 0)).toThrow("partition must be an integer from 0 and below 2, not 2");
  expect(() => record.add(1, 2 ** 31 - 1)).toThrow(RangeError);
  expect(finished()).toEqual([0]);
});

test("the patch replaces the record and the moment of marking, and nothing else", () => {
  const variant = Object.freeze({ pipe: "kept", scheduling: Object.freeze({ other: "kept" }) });
  const fixed = fixFinishedPartitions(variant);
  expect(fixed).toEqual({
    pipe: "kept",
    scheduling: { other: "kept", preMarking: markAfterJoiningPool, finishedPartitions: expect.any(Function) },
  });
  expect(fixed.scheduling.finishedPartitions(1)).toBeInstanceOf(CountingOutputs);
});
