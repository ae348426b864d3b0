export { fixFinishedPartitions as fixed } from "@stagelab/fix-finished-partitions";
