import { addRule, isIndeterminateRetry, succeedingStages } from "../rollback/index.js";
import { RolledBack } from "../rollback/rolled-back.js";

/** When an indeterminate stage is resubmitted, every map stage downstream of it rolls back, even a finished one. */
export const fixed = addRule((dag) => {
  const rolledBack = new RolledBack(dag);
  return {
    beforeAttempt(stage) {
      if (isIndeterminateRetry(stage, dag))
        rolledBack.add(succeedingStages(stage).filter(({ isMapStage }) => isMapStage));
    },
    standsInForRetry: (attempt) => (rolledBack.has(attempt) ? false : undefined),
    judgeOutput: (attempt) => (rolledBack.has(attempt) ? "ignore" : undefined),
  };
});
