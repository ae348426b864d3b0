import { addRule, rollBackRecreatedStages } from "../rollback/index.js";

/** Spark rolls nothing back for a changed checksum from attempt 0, and a later job numbers its attempts from 0. */
// @show faults/src/rollback/checksum-rules.ts: callsForRollback
export const buggy = addRule(rollBackRecreatedStages);
