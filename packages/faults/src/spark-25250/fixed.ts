/** A partition stops counting as finished when its executor or its output is lost, so the retry runs it. */
// @show fix-finished-partitions/src/index.ts: outputLost, has
// @show fix-finished-partitions/src/index.ts: markAfterJoiningPool
export { fixFinishedPartitions as fixed } from "@stagelab/fix-finished-partitions";
