import { addRule, rollBackRecreatedStages } from "../rollback/index.js";

/** Spark rolls nothing back for a changed checksum from attempt 0, or from an attempt older than the last mismatch. */
// @show faults/src/rollback/checksum-rules.ts: callsForRollback
export const buggy = addRule(rollBackRecreatedStages);
