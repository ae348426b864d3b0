import { rollBackBy, rollBackRecreatedStages } from "../rollback/index.js";

/** An indeterminate stage that lacks any output drops the rest, and those of the stages below it, even at attempt 0. */
// @show faults/src/rollback/unified-rule.ts: rollBackRecreatedStages
export const fixed = rollBackBy([rollBackRecreatedStages]);
