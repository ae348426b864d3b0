import { EverFinished, markBeforeJoiningPool } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** A new task set skips every partition that has ever finished, even if its output has since been lost. */
// @show baseline/src/ever-finished.ts: EverFinished
// @show baseline/src/pre-marking.ts: markBeforeJoiningPool
export const buggy = replace({
  finishedPartitions: (partitions) => new EverFinished(partitions),
  preMarking: markBeforeJoiningPool,
});
