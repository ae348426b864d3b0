import { replace } from "../patch.js";

/** Since SPARK-27474, an old attempt's success is queued, and marks whichever task set is live on delivery. */
export const buggy = replace({
  tellOtherAttempts() {},
  oldAttemptSucceeded: ({ stage }, partition, dag) => dag.queueNotice(stage, partition),
});
