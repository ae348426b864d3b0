import { changeRules, lookUpChosenJob } from "../rollback/index.js";

/** Spark picks the stage's job, then runs a rollback check that may abort that job, and then looks the job up. */
// @show faults/src/rollback/rules.ts: lookUpChosenJob
export const buggy = changeRules((rules) => [lookUpChosenJob, ...rules]);
