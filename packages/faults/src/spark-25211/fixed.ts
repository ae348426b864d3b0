import { replace } from "../patch.js";

/** An attempt that finds every output in place also ends the stage's map-stage jobs. */
export const fixed = replace({ emptyAttempt: (stage, dag) => dag.finishMapStageJobs(stage) });
