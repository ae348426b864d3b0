/** A copy is taken off the count once, when it ends. */
// @show fix-task-copies/src/index.ts: failed, lost
export { fixTaskCopies as fixed } from "@stagelab/fix-task-copies";
