import type { Patch } from "../patch.js";

/** Nothing stops a result stage's other tasks when its job succeeds. */
export const buggy: Patch = (variant) => variant;
