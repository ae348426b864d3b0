import { abortIfResultsAreIn, addRule, isDeclaredRetry, succeedingStages } from "../rollback-rules.js";

/** Results are looked for again whenever an indeterminate map stage is resubmitted. */
export const fixed = addRule((dag) => ({
  beforeAttempt(stage) {
    if (isDeclaredRetry(stage, dag)) abortIfResultsAreIn(succeedingStages(stage), dag);
  },
}));
