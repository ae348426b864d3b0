import { replace } from "../patch.js";

/** Only the latest attempt can launch the task. The loss comes next in the queue, and has the stage run again. */
export const fixed = replace({
  taskRequeued({ stage, attempt }, partition, dag) {
    if (attempt === stage.latestAttempt) dag.awaitPartition(stage, partition);
  },
});
