import { abortIfAnyTaskFinished, rollBackBy } from "../rollback/index.js";

/** A finished map task forces an abort, just as a result does. */
export const buggy = rollBackBy([abortIfAnyTaskFinished]);
