import type { Patch } from "../patch.js";

/** A map stage that is being retried keeps running after its job has succeeded. */
// @show baseline/src/scheduling.ts: killsLeftovers
export const buggy: Patch = (variant) => variant;
