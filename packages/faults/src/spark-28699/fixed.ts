import { abortIfAnyTaskFinished, rollBackBy } from "../rollback/index.js";

/** The check starts at the indeterminate map stage. */
// @show faults/src/rollback/rules.ts: abortIfAnyTaskFinished
export const fixed = rollBackBy([abortIfAnyTaskFinished]);
