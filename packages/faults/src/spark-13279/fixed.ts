/** An add is a push, with no scan. A duplicate is harmless: `take` drops a task that is running or finished. */
// @show fix-pending-tasks/src/index.ts: add
export { fixPendingTasks as fixed } from "@stagelab/fix-pending-tasks";
