import type { Patch } from "../patch.js";

/** The job is picked after the check for results, from those that are left. */
export const fixed: Patch = (variant) => variant;
