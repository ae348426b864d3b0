import { addRule, isDeclaredRetry, succeedingStages } from "../rollback/index.js";
import { RolledBack } from "../rollback/rolled-back.js";

/** When an indeterminate stage is resubmitted, the map stages below it roll back as they do at a checksum mismatch. */
export const fixed = addRule((dag) => {
  const rolledBack = new RolledBack(dag);
  return {
    beforeAttempt(stage) {
      if (isDeclaredRetry(stage, dag))
        rolledBack.add(succeedingStages(stage).filter(({ isMapStage }) => isMapStage));
    },
    standsInForRetry: (attempt) => (rolledBack.has(attempt) ? false : undefined),
    judgeOutput: (attempt) => (rolledBack.has(attempt) ? "ignore" : undefined),
  };
});
