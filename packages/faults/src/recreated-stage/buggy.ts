import { rollBackBy, rollBackSucceedingStages } from "../rollback/index.js";

/** Spark rolls back only a stage that it has submitted. One that a later job creates has outputs, and no attempt yet. */
// @show faults/src/rollback/unified-rule.ts: rollBackSucceedingStages
// @show faults/src/rollback/stages.ts: hasBeenSubmitted
export const buggy = rollBackBy([rollBackSucceedingStages]);
