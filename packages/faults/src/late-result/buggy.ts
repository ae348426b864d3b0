import type { Patch } from "../patch.js";

/**
 * Results are looked for when the indeterminate stage is resubmitted. An old result is refused once its own stage has
 * a new attempt. Between the two, while the indeterminate stage runs again, nothing checks.
 */
export const buggy: Patch = (variant) => variant;
