import { changeRules, lookUpChosenJob } from "../rollback/index.js";

/** The stage's job is picked after the rollback check, from the jobs that are still active. */
export const fixed = changeRules((rules) => rules.filter((rule) => rule !== lookUpChosenJob));
