import { replace } from "../patch.js";

/** A barrier stage that lacks any output drops the rest, so its new attempt has every task. */
export const fixed = replace({
  beforeBarrierAttempt(stage, dag) {
    if (!stage.isAvailable && stage.missingCount < stage.partitions) dag.unregisterOutputs(stage.id);
  },
});
