export { fixPendingTasks as fixed } from "@stagelab/fix-pending-tasks";
