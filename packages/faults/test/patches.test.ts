import { baseline } from "@stagelab/baseline";
import { expect, test } from "vitest";
import { changedSeams, compose, extend, faults, replace, variantOf } from "../src/index.js";

const keepsOne = replace({ failuresAfterSuccess: () => 1 });
const doubles = extend("failuresAfterSuccess", (before) => (failures) => 2 * before(failures));

test("two patches that replace one seam are refused", () => {
  expect(() => compose(baseline, keepsOne, replace({ failuresAfterSuccess: () => 0 }))).toThrow(
    "patch 1 and patch 2 both set the seam failuresAfterSuccess",
  );
  expect(() => compose(baseline, doubles, keepsOne)).toThrow("both set the seam");
});

test("a patch that extends a seam builds on the ones before it", () => {
  expect(compose(baseline, keepsOne, doubles, doubles).scheduling.failuresAfterSuccess(9)).toBe(4);
});

test.each(faults)("the two variants of $id differ, and only at its own seams", (fault) => {
  const own = [fault.buggy, fault.fixed].flatMap((patch) => changedSeams(baseline, patch(baseline)));
  const [buggy, fixed] = [variantOf(fault, "buggy"), variantOf(fault, "fixed")];
  // A patch makes its functions anew each time, so it is their code that must agree elsewhere.
  const others = changedSeams(buggy, fixed).filter((seam) => !own.includes(seam));
  expect(others.map((seam) => String(buggy.scheduling[seam]))).toEqual(
    others.map((seam) => String(fixed.scheduling[seam])),
  );
  expect(changedSeams(buggy, fixed).filter((seam) => own.includes(seam))).not.toEqual([]);
});
