import { changeRules, lookUpChosenJob } from "../rollback/index.js";

/** The job is chosen after the check for results, from those that are left. */
export const fixed = changeRules((rules) => rules.filter((rule) => rule !== lookUpChosenJob));
