import { replace } from "../patch.js";

/** A success is accepted only from a copy that is still running. */
export const fixed = replace({ acceptsResult: (copy) => copy === "running" });
