export { InputError } from "@stagelab/scheduler/errors";
export {
  defineJob,
  type Job,
  type Key,
  type MapStage,
  mapStage,
  type ResultStage,
  resultStage,
  type TaskContext,
} from "./api/job.js";
export { JobError, type JobFailure } from "./api/job-error.js";
export type { RunOptions } from "./api/options.js";
export type { Progress } from "./api/progress.js";
export { isExecutor, runJob } from "./api/run-job.js";
