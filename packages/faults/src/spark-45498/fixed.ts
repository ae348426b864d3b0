import { addRule, isOldIndeterminate } from "../rollback-rules.js";

/** The new attempt of an indeterminate stage runs every task, whatever its earlier attempts finish. */
export const fixed = addRule(() => ({ standsInForRetry: (attempt) => !isOldIndeterminate(attempt) }));
