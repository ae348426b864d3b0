import { addRule, refuseOldResults } from "../rollback/index.js";

/** Spark refuses a stale result only once the result stage has a new attempt, so not while its parent is rerunning. */
// @show faults/src/rollback/rules.ts: refuseOldResults
export const buggy = addRule(refuseOldResults);
