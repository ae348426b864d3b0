import { replace } from "../patch.js";

/** The stage waits again only if its latest attempt requeued the task, since an old attempt cannot launch it. */
export const fixed = replace({
  taskRequeued({ stage, attempt }, partition, dag) {
    if (attempt === stage.latestAttempt) dag.awaitPartition(stage, partition);
  },
});
