import { replace } from "../patch.js";

/** Nothing counts the attempts that end in a fetch failure. */
export const buggy = replace({
  stageAttempts: () => ({ limit: Number.POSITIVE_INFINITY, fail: () => false, reset() {} }),
});
