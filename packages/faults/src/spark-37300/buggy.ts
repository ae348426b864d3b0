import { replace } from "../patch.js";

/** A result is taken even when its executor's loss has already failed the task. */
export const buggy = replace({ acceptsResult: () => true });
