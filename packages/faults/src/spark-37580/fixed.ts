import { replace } from "../patch.js";

/** A success resets the task's count of failures. */
export const fixed = replace({ failuresAfterSuccess: () => 0 });
