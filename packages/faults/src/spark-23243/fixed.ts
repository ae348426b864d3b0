import { abortIfAnyTaskFinished, rollBackBy } from "../rollback/index.js";

/** Spark aborts the job rather than run an indeterminate stage again beside finished tasks. */
// @show faults/src/rollback/rules.ts: abortIfAnyTaskFinished
export const fixed = rollBackBy([abortIfAnyTaskFinished]);
