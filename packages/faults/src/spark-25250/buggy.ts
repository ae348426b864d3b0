import { EverFinished, markBeforeJoiningPool } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** A partition stays finished after its output is lost, and a task set is marked before it joins the pool. */
export const buggy = replace({
  finishedPartitions: (partitions) => new EverFinished(partitions),
  preMarking: markBeforeJoiningPool,
});
