import { formatCount } from "@stagelab/scheduler";
import { attemptName, type Job, type SparkLog } from "../model/spark-log.js";
import type { PendingStage } from "./pending-stage.js";
import { at, jobName } from "./wording.js";

const MAX_GAPS_SHOWN = 5;
const ABOUT_LAUNCHES = /^The (?:launch|submission)/;

export function describeGaps({ gaps, source, tasks, jobs }: SparkLog): string[] {
  // At level WARN every task that is mentioned lacks its launch.
  const isQuiet = source === "driver-log" && tasks.size > 0 && ![...jobs.values()].some(({ start }) => start);
  const all = [...new Set(gaps.map(({ what }) => what))].filter(
    (what) => !(isQuiet && ABOUT_LAUNCHES.test(what)),
  );
  // The last is often the one that says how much of a damaged file was read.
  const more = `${formatCount(all.length - MAX_GAPS_SHOWN)} more gaps are not listed.`;
  return all.length > MAX_GAPS_SHOWN + 1
    ? [...all.slice(0, MAX_GAPS_SHOWN - 1), ...all.slice(-1), more]
    : all;
}

/** Why the log cannot say what became of the application's work. */
export function describeUnknownEnds(
  log: SparkLog,
  open: readonly Job[],
  pending: readonly PendingStage[],
): string[] {
  if (log.stop && open[0]) {
    const job = jobName(open[0]).toLowerCase();
    return [`The application stopped${at(log, log.stop.time)}, but the end of ${job} is not in the log.`];
  }
  if (log.jobs.size === 0 && log.source === "driver-log")
    return [
      "The log has neither the start nor the end of a job. Give the event log, or all of the driver's log at level INFO.",
    ];
  if (log.jobs.size === 0 && !log.hasBeginning)
    return ["The log has neither the start nor the end of a job. Give all of it."];
  if (log.stop && !log.lastWorkStart && log.jobs.size === 0)
    return [
      "The application ended before it ran a job or a query. Only the driver's log can say whether it meant to.",
    ];
  return pending
    .filter(({ attempt }) => !attempt.sawSubmission && !attempt.end)
    .map(({ attempt }) => `The log begins after the submission of stage ${attemptName(attempt)}.`);
}
