import { ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** A map task's output is registered even if it comes from an earlier attempt, which read an earlier run. */
// @show faults/src/rollback/rules.ts: ignoreOldSuccesses
export const buggy = rollBackBy([...spark300, ignoreOldSuccesses]);
