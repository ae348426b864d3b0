import { replace } from "../patch.js";

/** An aborted stage is added to `failedStages` with no timer. The set never empties, so no timer is armed again. */
export const buggy = replace({
  fetchFailed({ stage, mapStage, exhausted }, dag) {
    if (exhausted) dag.abort(stage, exhausted);
    else if (dag.failedStages.size === 0) dag.armResubmitTimer();
    dag.markFailed(stage);
    dag.markFailed(mapStage);
  },
});
