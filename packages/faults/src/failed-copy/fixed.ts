/** Each copy is subtracted from the count of running copies exactly once, when it ends. */
// @show fix-task-copies/src/index.ts: failed, lost
export { fixTaskCopies as fixed } from "@stagelab/fix-task-copies";
