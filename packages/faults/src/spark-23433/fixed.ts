import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** A success finishes its partition in every task set of the stage. */
// @show baseline/src/scheduling.ts: tellOtherAttempts
export const fixed = replace({ tellOtherAttempts: baseline.scheduling.tellOtherAttempts });
