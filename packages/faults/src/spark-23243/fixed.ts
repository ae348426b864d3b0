import { abortIfReaderFinishedTask, rollBackBy } from "../rollback/index.js";

/** Spark aborts the job if a retry would mix new output of an indeterminate stage with finished tasks. */
// @show faults/src/rollback/rules.ts: abortIfReaderFinishedTask
export const fixed = rollBackBy([abortIfReaderFinishedTask]);
