import { replace } from "../patch.js";

/** Since SPARK-27474, a queued notice marks whichever task set is live when it arrives. */
export const buggy = replace({
  tellOtherAttempts() {},
  oldAttemptSucceeded: ({ stage }, partition, dag) => dag.queueNotice(stage, partition),
});
