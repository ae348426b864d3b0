import { changedSeams, policyOf, type Seam } from "@stagelab/faults";
import type { Variant } from "@stagelab/scheduler";
import { PolicyReader } from "./policy-code.js";

export interface SeamDifference {
  readonly seam: Seam;
  /** The pieces of each variant's policy. */
  readonly code: readonly [readonly string[], readonly string[]];
}

export function seamDifferences(first: Variant, second: Variant): SeamDifference[] {
  const reader = new PolicyReader();
  try {
    const seams = new Set([...changedSeams(second, first), ...changedSeams(first, second)]);
    return [...seams].flatMap((seam) => {
      const [a, b] = [reader.read(seam, policyOf(first, seam)), reader.read(seam, policyOf(second, seam))];
      // A patch makes its policy anew for each variant, so two that are not one object may yet be the same.
      return a.identity === b.identity ? [] : [{ seam, code: [a.pieces, b.pieces] }];
    });
  } finally {
    reader.close();
  }
}
