import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** A stage is added to `failedStages` only if it will be retried. */
// @show baseline/src/scheduling.ts: fetchFailed
export const fixed = replace({ fetchFailed: baseline.scheduling.fetchFailed });
