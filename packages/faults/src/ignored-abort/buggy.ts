import { replace } from "../patch.js";

/** The driver logs "Ignoring failure", and the stage goes on counting as running. */
export const buggy = replace({ abortIgnored() {} });
