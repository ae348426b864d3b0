import type { Patch } from "../patch.js";

/** A stage that waits for its retry has its tasks killed only if a failed attempt was counted. */
// @show faults/src/spark-50648/fixed.ts: fixed
export const buggy: Patch = (variant) => variant;
