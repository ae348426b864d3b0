import { addRule, isIndeterminateRetry, refuseResult, succeedingStages } from "../rollback/index.js";
import { RolledBack } from "../rollback/rolled-back.js";

/** As soon as an indeterminate stage is resubmitted, results from existing attempts downstream of it are refused. */
export const fixed = addRule((dag) => {
  const rolledBack = new RolledBack(dag);
  return {
    beforeAttempt(stage) {
      if (isIndeterminateRetry(stage, dag))
        rolledBack.add(succeedingStages(stage).filter(({ isMapStage }) => !isMapStage));
    },
    admitsResult: (attempt, partition) =>
      rolledBack.has(attempt) ? refuseResult(attempt, partition, dag) : undefined,
  };
});
