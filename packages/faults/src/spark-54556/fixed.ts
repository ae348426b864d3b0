import {
  abortOnResubmit,
  refuseOldResults,
  rollBackBy,
  rollBackOnChecksum,
  spark355,
} from "../rollback/index.js";

/** All downstream stages roll back at once, and a late result is refused. */
// @show faults/src/rollback/checksum-rules.ts: rollBackOnChecksum
export const fixed = rollBackBy([...spark355, abortOnResubmit, refuseOldResults, rollBackOnChecksum]);
