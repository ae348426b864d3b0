import type { Patch } from "../patch.js";

/** Any success of an earlier attempt tells the live task set that it need not run that partition. */
export const buggy: Patch = (variant) => variant;
