import { abortIfAnyTaskFinished, rollBackBy } from "../rollback/index.js";

/** One finished map task is enough to abort the job, although it could simply run again. */
// @show faults/src/rollback/rules.ts: abortIfAnyTaskFinished
export const buggy = rollBackBy([abortIfAnyTaskFinished]);
