import type { Patch } from "../patch.js";

/** The fix for SPARK-23243 stands: it aborts for a map stage with finished tasks, as it does for a result stage. */
export const buggy: Patch = (variant) => variant;
