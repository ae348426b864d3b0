import type { Patch } from "../patch.js";

/** Results are looked for at the first fetch failure, and never again. */
export const buggy: Patch = (variant) => variant;
