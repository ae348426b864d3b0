import type { RunWorkload } from "../workload.js";
import { liveTrial } from "./live-trial.js";
import { RESULT_PARTITIONS } from "./live-word-count-job.js";

const JOB = { documents: 8, counters: 100 };
/** Batches start small, so most of the middle stage is still to launch. */
const FINISHED_AT_KILL = 6;

export const TASKS = JOB.documents + JOB.counters + RESULT_PARTITIONS;

/** Each executor gets a task of the first stage, so the one that has just finished a count holds outputs of both. */
export const run: RunWorkload = ({ variantName }) =>
  liveTrial(variantName, JOB, (event, executors) => {
    if (event.type !== "taskFinished" || event.stage !== "count" || event.finished < FINISHED_AT_KILL)
      return false;
    const victim = executors.get(event.executor);
    return victim !== undefined && process.kill(victim.pid, "SIGKILL");
  });
