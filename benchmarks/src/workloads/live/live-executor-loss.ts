import type { RunWorkload } from "../workload.js";
import { killAfter, wordCountTrial } from "./live-trial.js";
import { RESULT_PARTITIONS } from "./live-word-count-job.js";

const JOB = { documents: 8, counters: 100 };
/** Batches start small, so most of the middle stage is still to launch. */
const FINISHED_AT_KILL = 6;

export const TASKS = JOB.documents + JOB.counters + RESULT_PARTITIONS;

/** Each executor gets a task of the first stage, so the one that has just finished a count holds outputs of both. */
export const run: RunWorkload = ({ variantName }) =>
  wordCountTrial(variantName, JOB, killAfter("count", FINISHED_AT_KILL));
