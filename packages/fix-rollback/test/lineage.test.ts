import { expect, test } from "vitest";
import { Lineage } from "../src/index.js";

/** Stage `n` has `parents[n]` and two partitions, and has run once with checksums 1 and 2. */
function ran(...parents) {
  const lineage = new Lineage();
  for (const [stage, from] of parents.entries()) {
    lineage.start(stage, 2, from);
    expect([...lineage.record(stage, 0, 1), ...lineage.record(stage, 1, 2)]).toEqual([]);
  }
  return lineage;
}

test("an equal output invalidates nothing", () => {
  expect(ran([], [0]).record(0, 1, 2)).toEqual([]);
});

test("a different output invalidates both branches of a diamond and their join, but no other stage", () => {
  expect(ran([], [0], [0], [], [1, 2, 3]).record(0, 1, 9)).toEqual([1, 2, 4]);
});

test("a stage is named once, and again only after it has started again", () => {
  const lineage = ran([], [], [0, 1]);
  expect(lineage.record(0, 0, 8)).toEqual([2]);
  expect(lineage.record(0, 1, 9)).toEqual([]);
  expect(lineage.record(1, 0, 9)).toEqual([]);
  lineage.start(2, 2, [0, 1]);
  expect(lineage.record(0, 0, 1)).toEqual([2]);
});

test("0 is a checksum like any other, and an unsigned one equals itself", () => {
  const lineage = ran([], [0]);
  for (const checksum of [0, 0xffffffff]) {
    expect(lineage.matches(0, 0, checksum)).toBe(false);
    expect(lineage.record(0, 0, checksum)).toEqual([1]);
    lineage.start(1, 2, [0]);
    expect(lineage.matches(0, 0, checksum)).toBe(true);
    expect(lineage.record(0, 0, checksum)).toEqual([]);
  }
});

test("a released stage is remembered while outputs derived from it are kept", () => {
  const lineage = ran([], [0], [1]);
  lineage.release(0);
  lineage.release(1);
  lineage.start(0, 2);
  expect(lineage.record(0, 0, 1)).toEqual([]);
  expect(lineage.record(0, 1, 9)).toEqual([1, 2]);
  expect(lineage.size).toBe(2);
});

test.each([
  [0, 1, 2, 3],
  [3, 2, 1, 0],
  [1, 3, 0, 2],
])("nothing is left after releases in the order %i %i %i %i", (...order) => {
  const lineage = ran([], [0], [0], [1, 2]);
  for (const stage of order) lineage.release(stage);
  expect(lineage.size).toBe(0);
});

test("a chain may be deeper than the call stack", () => {
  const lineage = new Lineage();
  for (let stage = 0; stage < 30_000; stage++) lineage.start(stage, 1, [stage - 1]);
  expect(lineage.record(0, 0, 9)).toHaveLength(29_999);
});

test("an output of an unknown stage or partition is refused", () => {
  expect(() => ran([]).record(1, 0, 1)).toThrow("no stage 1 with a partition 0 has started");
  expect(() => ran([]).record(0, 2, 1)).toThrow(RangeError);
});
