import { replace } from "../patch.js";

/** A barrier stage is resubmitted like any other, with only the partitions whose outputs are missing. */
export const buggy = replace({ beforeBarrierAttempt() {} });
