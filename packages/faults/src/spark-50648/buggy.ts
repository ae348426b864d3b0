import type { Patch } from "../patch.js";

/** Only the stages that count as running are stopped, and one that waits for a retry does not. */
export const buggy: Patch = (variant) => variant;
