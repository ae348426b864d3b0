export { InputError } from "@stagelab/scheduler";
export {
  defineJob,
  type Job,
  type Key,
  type MapStage,
  mapStage,
  type ResultStage,
  resultStage,
  type TaskContext,
} from "./job.js";
export { JobError, type JobFailure } from "./job-error.js";
export type { RunOptions } from "./options.js";
export type { Progress } from "./progress.js";
export { isExecutor, runJob } from "./run-job.js";
