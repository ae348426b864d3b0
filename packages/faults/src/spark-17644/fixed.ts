import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** Only stages that will be retried join the failed stages. */
export const fixed = replace({ fetchFailed: baseline.scheduling.fetchFailed });
