import type { Patch } from "../patch.js";

/** Nothing stops a result stage's other tasks when its job succeeds. */
// @show baseline/src/scheduling.ts: killsLeftovers
export const buggy: Patch = (variant) => variant;
