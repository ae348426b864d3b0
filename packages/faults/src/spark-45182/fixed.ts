import { addRule, isOldIndeterminate } from "../rollback-rules.js";

/** Once an indeterminate map stage has a new attempt, the outputs of its earlier ones are ignored. */
export const fixed = addRule(() => ({
  judgeOutput: (attempt) => (isOldIndeterminate(attempt) ? "ignore" : undefined),
}));
