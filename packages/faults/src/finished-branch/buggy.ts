import type { Patch } from "../patch.js";

/** A map stage below an indeterminate one drops its outputs when it is submitted again, which a finished one is not. */
export const buggy: Patch = (variant) => variant;
