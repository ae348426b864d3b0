import { replace } from "../patch.js";
import { abortIfResultsAreIn, isDeclared, lacksDeclaredOutput, succeedingStages } from "../rollback-rules.js";

/** An indeterminate map stage that lacks any output runs again in full. Only results still force an abort. */
export const fixed = replace({
  rollback: (dag) => ({
    fetchFailed({ mapStage, isFirst, exhausted }) {
      if (!exhausted && isFirst && isDeclared(mapStage, dag))
        abortIfResultsAreIn(succeedingStages(mapStage), dag);
    },
    beforeAttempt(stage) {
      if (lacksDeclaredOutput(stage, dag)) dag.unregisterOutputs(stage.id);
    },
  }),
});
