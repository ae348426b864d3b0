import { ignoreOldOutputs, ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** Only the latest attempt can register an output. */
export const fixed = rollBackBy([...spark300, ignoreOldSuccesses, ignoreOldOutputs]);
