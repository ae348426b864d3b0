import type { Patch } from "../patch.js";

/** A map stage that is running again goes on after its job has succeeded. */
// @show baseline/src/scheduling.ts: killsLeftovers
export const buggy: Patch = (variant) => variant;
