import { ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** A late map task of an old attempt still registers its output, although it was computed from stale input. */
// @show faults/src/rollback/rules.ts: ignoreOldSuccesses
export const buggy = rollBackBy([...spark300, ignoreOldSuccesses]);
