import { counted } from "@stagelab/scheduler";
import { at, taskName } from "../analysis/wording.js";
import { attemptName, type SparkLog } from "../model/spark-log.js";
import { mostFailedTask } from "./failed-copies.js";
import type { HangRule } from "./known-hang.js";

const DEFAULT_MAX_FAILURES = 4;

/** Local mode takes the limit from the master's name, as in `local[2,3]`. */
function maxFailures({ settings }: SparkLog): number {
  const local = /^local(?:\[[^,]*(?:,\s*(\d+))?\])?$/.exec(settings.get("spark.master") ?? "");
  return local
    ? Number(local[1] ?? 1)
    : Number(settings.get("spark.task.maxFailures") ?? DEFAULT_MAX_FAILURES);
}

/** A driver log says so. In an event log a task has used up its failures, and its stage has not ended. */
export const ignoredAbort: HangRule = (log, pending) => {
  const { attempt } = pending;
  const copies = mostFailedTask(log, pending);
  const last = copies.at(-1);
  const isOverLimit = log.source === "event-log" && copies.length >= maxFailures(log);
  if (!attempt.abortIgnored && !isOverLimit) return undefined;
  const gaveUp = last
    ? `Its ${taskName(log, last.row)} failed ${counted(copies.length, "time")}, so task set ${attemptName(attempt)} gave up` +
      `${at(log, log.tasks.end[last.row] as number)}. The last error: ${last.error.root}`
    : `Task set ${attemptName(attempt)} gave up.`;
  return {
    fault: "ignored-abort",
    evidence: [
      gaveUp,
      attempt.abortIgnored
        ? "The DAG scheduler logged that it ignored the failure."
        : "The job was not aborted.",
    ],
    mechanism:
      "The DAG scheduler took the stage for one that no job needs, as its child had all its outputs, and so never runs it again.",
    wait: "dead-task-set",
    isStated: attempt.abortIgnored !== undefined && attempt.stage.jobs.some(({ start }) => start),
  };
};
