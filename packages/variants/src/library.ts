export { baseline } from "@stagelab/baseline";
export {
  abortIfResultsAreIn,
  addRule,
  cannotRollBack,
  changeRules,
  compose,
  extend,
  type Patch,
  type RollbackRule,
  replace,
  succeedingStages,
  withScheduling,
} from "@stagelab/faults";
export { fixFinishedPartitions } from "@stagelab/fix-finished-partitions";
export { fixPendingTasks } from "@stagelab/fix-pending-tasks";
export { fixPipe } from "@stagelab/fix-pipe";
export { fixRollback } from "@stagelab/fix-rollback";
export { fixStageAttempts } from "@stagelab/fix-stage-attempts";
export { fixTaskCopies } from "@stagelab/fix-task-copies";
export type {
  FinishedPartitions,
  PendingList,
  Rollback,
  Scheduling,
  StageAttempts,
  TaskCopies,
  Variant,
} from "@stagelab/scheduler";
export { type VariantName, variantSummaries, variants } from "./catalog.js";
export { patched } from "./spark-releases.js";
