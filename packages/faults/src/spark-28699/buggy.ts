import { abortIfReaderFinishedTask, rollBackBy } from "../rollback/index.js";

/** The check for finished tasks starts at the stage whose fetch failed, so it misses the stage that runs again. */
// @show faults/src/rollback/rules.ts: abortIfReaderFinishedTask
export const buggy = rollBackBy([abortIfReaderFinishedTask]);
