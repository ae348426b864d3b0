export { OfferBatch, TaskBatch } from "./api/batches.js";
export { checkRange, InputError, SchedulerCrash } from "./api/errors.js";
export type * from "./api/events.js";
export { Scheduler, type SchedulerOptions } from "./api/scheduler.js";
export { resolveSettings, type Settings, type SettingsInput } from "./api/settings.js";
export { MAX_PARTITIONS } from "./dag/job-graph.js";
export { counted, formatCount } from "./inspect/counts.js";
export { explainHang } from "./inspect/explain-hang.js";
export type {
  Hang,
  HangSource,
  OutputFate,
  StrandCause,
  StrandedGroup,
  StuckStage,
  StuckTaskSet,
} from "./inspect/hang.js";
export { describeHang } from "./inspect/hang.js";
export { History } from "./inspect/history.js";
export type * from "./inspect/notes.js";
export { formatRanges } from "./inspect/ranges.js";
export type * from "./inspect/views.js";
export type * from "./seams/dag-port.js";
export type * from "./seams/output-loss.js";
export type * from "./seams/pipe.js";
export type * from "./seams/placement.js";
export type * from "./seams/scheduling.js";
export * from "./seams/speculation.js";
export type * from "./seams/stage-recovery.js";
export type * from "./seams/task-results.js";
export { ExecutorIndex } from "./shared/executor-index.js";
export { grown } from "./shared/grown.js";
