import { replace } from "../patch.js";

/** A success is accepted even if the loss of its executor has already failed the task. */
export const buggy = replace({ acceptsResult: () => true });
