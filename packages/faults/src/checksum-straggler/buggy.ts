import { addRule, rollBackOnChecksum } from "../rollback/index.js";

/** A changed checksum from an old attempt, or from attempt 0, rolls nothing back. */
// @show faults/src/rollback/checksum-rules.ts: callsForRollback
export const buggy = addRule(rollBackOnChecksum);
