import { changeRules, lookUpChosenJob } from "../rollback/index.js";

/** The job is chosen before the check for results, which may abort it, and is looked up afterwards. */
// @show faults/src/rollback/rules.ts: lookUpChosenJob
export const buggy = changeRules((rules) => [lookUpChosenJob, ...rules]);
