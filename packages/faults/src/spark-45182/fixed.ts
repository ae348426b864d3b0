import { ignoreOldOutputs, ignoreOldSuccesses, rollBackBy, spark300 } from "../rollback/index.js";

/** In an indeterminate stage, only the latest attempt can register an output. */
// @show faults/src/rollback/rules.ts: ignoreOldSuccesses, ignoreOldOutputs
export const fixed = rollBackBy([...spark300, ignoreOldSuccesses, ignoreOldOutputs]);
