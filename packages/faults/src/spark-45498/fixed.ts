import { ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** The new attempt runs the partition even if an earlier attempt finishes it. */
// @show faults/src/rollback/rules.ts: rerunWholeStage, ignoreOldSuccesses
export const fixed = rollBackBy([...spark300, ignoreOldSuccesses]);
