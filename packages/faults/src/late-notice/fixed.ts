import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** As in Spark 2.4, a success marks the stage's other task sets at once, so it cannot mark one created later. */
// @show baseline/src/scheduling.ts: tellOtherAttempts, oldAttemptSucceeded
export const fixed = replace({
  tellOtherAttempts: baseline.scheduling.tellOtherAttempts,
  oldAttemptSucceeded() {},
});
