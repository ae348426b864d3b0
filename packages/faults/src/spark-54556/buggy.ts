import { abortOnResubmit, restartOnSubmitAfterChecksum, rollBackBy, spark355 } from "../rollback/index.js";

/** After a checksum changes, a finished downstream map stage keeps its stale outputs. */
// @show faults/src/rollback/checksum-rules.ts: restartOnSubmitAfterChecksum
export const buggy = rollBackBy([...spark355, abortOnResubmit, restartOnSubmitAfterChecksum]);
