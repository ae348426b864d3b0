import { changeRules, lookUpChosenJob } from "../rollback/index.js";

/** Without that rule, the job is chosen after the check for results, from the jobs that are left. */
export const fixed = changeRules((rules) => rules.filter((rule) => rule !== lookUpChosenJob));
