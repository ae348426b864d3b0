import { addRule, refuseOldResults } from "../rollback/index.js";

/** An old result is refused only once its own stage has a new attempt. While the stage above reruns, it is accepted. */
// @show faults/src/rollback/rules.ts: refuseOldResults
export const buggy = addRule(refuseOldResults);
