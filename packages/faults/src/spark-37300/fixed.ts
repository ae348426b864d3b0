import { replace } from "../patch.js";

/** A copy ends once. */
export const fixed = replace({ acceptsResult: (copy) => copy === "running" });
