import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { RunWorkload } from "../workload.js";
import { wordCountTrial } from "./live-trial.js";
import { RESULT_PARTITIONS } from "./live-word-count-job.js";

const JOB = { documents: 8, counters: 0 };

export const TASKS = JOB.documents + RESULT_PARTITIONS;

/** One shuffle file goes from a live executor, just before the piped stage launches. */
export const run: RunWorkload = ({ variantName }) =>
  wordCountTrial(variantName, JOB, (event, executors) => {
    if (event.type !== "stageStarted" || event.stage !== "collect") return false;
    const [file] = [...executors.values()].flatMap(({ directory }) =>
      readdirSync(directory).map((name) => join(directory, name)),
    );
    if (file) rmSync(file);
    return file !== undefined;
  });
