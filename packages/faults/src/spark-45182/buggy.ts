import type { Patch } from "../patch.js";

/** A map task's output is registered whichever attempt it belongs to, and so whichever run it read. */
export const buggy: Patch = (variant) => variant;
