import { baseline } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** As in 2.4: the task sets that exist at the success are marked at once, and no later one is. */
// @show baseline/src/scheduling.ts: tellOtherAttempts, oldAttemptSucceeded
export const fixed = replace({
  tellOtherAttempts: baseline.scheduling.tellOtherAttempts,
  oldAttemptSucceeded() {},
});
