import type { Patch } from "../patch.js";

/** Spark kills only the tasks of running stages. A stage that awaits its retry is not running, but has zombie tasks. */
// @show baseline/src/scheduling.ts: killsLeftovers
export const buggy: Patch = (variant) => variant;
