import { addRule, isDeclaredRetry, succeedingStages } from "../rollback-rules.js";
import { RolledBack } from "../spark-54556/rolled-back.js";

/** When an indeterminate stage is resubmitted, the map stages below it roll back as they do at a checksum mismatch. */
export const fixed = addRule((dag) => {
  const rolledBack = new RolledBack(dag);
  return {
    rolledBack,
    beforeAttempt(stage) {
      if (isDeclaredRetry(stage, dag))
        rolledBack.add(succeedingStages(stage).filter(({ isMapStage }) => isMapStage));
    },
    standsInForRetry: (attempt) => (rolledBack.has(attempt) ? false : undefined),
    judgeOutput: (attempt) => (rolledBack.has(attempt) ? "ignore" : undefined),
  };
});
