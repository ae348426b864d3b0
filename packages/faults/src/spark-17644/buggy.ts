import { replace } from "../patch.js";

/** An aborted stage joins the failed stages with no timer to take it out, so they are never empty again. */
export const buggy = replace({
  fetchFailed({ stage, mapStage, exhausted }, dag) {
    if (exhausted) dag.abort(stage, exhausted);
    else if (dag.failedStages.size === 0) dag.armResubmitTimer();
    dag.markFailed(stage);
    dag.markFailed(mapStage);
  },
});
