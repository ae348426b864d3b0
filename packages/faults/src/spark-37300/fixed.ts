import { replace } from "../patch.js";

/** A result is taken only from a copy that still counts as running. */
export const fixed = replace({ acceptsResult: (copy) => copy === "running" });
