import { replace } from "../patch.js";

/** Only a requeue in the latest attempt makes the stage wait, since no other attempt can launch the task. */
export const fixed = replace({
  taskRequeued({ stage, attempt }, partition, dag) {
    if (attempt === stage.latestAttempt) dag.awaitPartition(stage, partition);
  },
});
