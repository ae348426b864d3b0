import { ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** The new attempt runs the partition all the same. */
export const fixed = rollBackBy([...spark300, ignoreOldSuccesses]);
