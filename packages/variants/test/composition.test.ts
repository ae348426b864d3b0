import { faults, isBefore, RELEASES, ROLLBACK_RULES, rulesOf, variantWith } from "@stagelab/faults";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as library from "../src/index.js";

const { baseline, patched } = library;
const patches = Object.entries(library).flatMap(([name, patch]) => (/^fix[A-Z]/.test(name) ? [patch] : []));

/** A policy is a function that makes an object, and is known by that object's class. */
function policiesOf({ scheduling, pipe }) {
  return {
    pipe,
    rollback: scheduling.rollback,
    preMarking: scheduling.preMarking,
    pendingList: scheduling.pendingList("host", 0).constructor,
    taskCopies: scheduling.taskCopies(1).constructor,
    stageAttempts: scheduling.stageAttempts({ maxConsecutiveAttempts: 4 }).constructor,
    finishedPartitions: scheduling.finishedPartitions(1).constructor,
  };
}

test("the six patches give patched's policies in any order, and leave the baseline as it was", () => {
  const before = policiesOf(baseline);
  const property = fc.property(fc.shuffledSubarray(patches, { minLength: 6 }), (order) => {
    expect(policiesOf(order.reduce((variant, patch) => patch(variant), baseline))).toEqual(
      policiesOf(patched),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(policiesOf(baseline)).toEqual(before);
  expect(before).not.toEqual(policiesOf(patched));
});

// Spark 4.2 replaced every rule, so its list is not the sum of the earlier fixes.
test.each(RELEASES.filter((release) => isBefore(release, "4.2.0")))(
  "the faults of %s add up to its list of rollback rules",
  (release) => {
    const { scheduling } = variantWith(faults.filter(({ releases }) => releases.includes(release)));
    expect(rulesOf(scheduling.rollback)).toEqual(ROLLBACK_RULES[release]);
  },
);
