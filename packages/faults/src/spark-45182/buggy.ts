import { ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** A map task's output is registered even if it comes from an earlier attempt, which read an earlier run. */
export const buggy = rollBackBy([...spark300, ignoreOldSuccesses]);
