import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Only stages that will be retried join the failed stages. */
// @show baseline/src/scheduling.ts: fetchFailed
export const fixed = replace({ fetchFailed: baseline.scheduling.fetchFailed });
