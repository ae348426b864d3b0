export { fixTaskCopies as fixed } from "@stagelab/fix-task-copies";
