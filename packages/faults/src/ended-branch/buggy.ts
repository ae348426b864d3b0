import { addRule, rollBackRecreatedStages } from "../rollback/index.js";

/** Spark looks for the stages to roll back among those of active jobs. An ended job's outputs stay registered. */
// @show faults/src/rollback/stages.ts: succeedingStages
export const buggy = addRule(rollBackRecreatedStages);
