import { replace } from "../patch.js";

/** The driver logs "Ignoring failure", and the aborted stage stays among the running stages. */
export const buggy = replace({ abortIgnored() {} });
