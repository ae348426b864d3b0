import { replace } from "../patch.js";

/** Nothing that the failed attempt reports from here on counts. */
export const fixed = replace({ barrierFailed: (stage, _cause, dag) => dag.discardTaskSets(stage) });
