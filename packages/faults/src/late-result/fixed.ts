import { addRule, isDeclaredRetry, refuseResult, succeedingStages } from "../rollback/index.js";
import { RolledBack } from "../rollback/rolled-back.js";

/** A result stage's attempts are outdated from the moment that an indeterminate stage above it is resubmitted. */
export const fixed = addRule((dag) => {
  const rolledBack = new RolledBack(dag);
  return {
    beforeAttempt(stage) {
      if (isDeclaredRetry(stage, dag))
        rolledBack.add(succeedingStages(stage).filter(({ isMapStage }) => !isMapStage));
    },
    admitsResult: (attempt, partition) =>
      rolledBack.has(attempt) ? refuseResult(attempt, partition, dag) : undefined,
  };
});
