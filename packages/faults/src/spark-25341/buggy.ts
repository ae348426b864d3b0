import { abortIfAnyTaskFinished, rollBackBy } from "../rollback/index.js";

/** A finished map task forces an abort, just as a result does. */
// @show faults/src/rollback/rules.ts: abortIfAnyTaskFinished
export const buggy = rollBackBy([abortIfAnyTaskFinished]);
