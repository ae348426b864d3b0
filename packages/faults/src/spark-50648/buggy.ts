import type { Patch } from "../patch.js";

/** Only the stages that count as running are stopped. A stage that waits for its retry is not one of them. */
// @show baseline/src/scheduling.ts: killsLeftovers
export const buggy: Patch = (variant) => variant;
