import { replace } from "../patch.js";

/** So can an attempt that finds every output in place. */
export const fixed = replace({ emptyAttempt: (stage, dag) => dag.finishMapStageJobs(stage) });
