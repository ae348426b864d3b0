import { isCancellation } from "../model/log-builder.js";
import { type Attempt, attemptName, type Job, type SparkLog } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import type { Found, Verdict } from "./findings.js";
import { FreeCores } from "./free-cores.js";
import { idleStage } from "./idle-stage.js";
import { Patience } from "./patience.js";
import { slowSubmission } from "./slow-submission.js";
import { stageAttemptsExhausted } from "./stage-attempts.js";
import { type Standing, standingOf } from "./standing.js";
import { strandedPartitions } from "./stranded-partitions.js";
import { taskFailures } from "./task-failures.js";
import { at, counted, figure } from "./wording.js";

export interface Analysis {
  readonly verdict: Verdict;
  readonly summary: string;
  /** Hangs first, then aborts. */
  readonly found: readonly Found[];
  readonly missing: readonly string[];
  readonly notes: readonly string[];
}

const MAX_GAPS_SHOWN = 5;
/** Adaptive query execution cancels the stages that a new plan does not need. */
const ROUTINE_CANCELLATION = /adaptive query execution|\bAQE\b/i;

const jobName = (id: number | undefined): string =>
  id === undefined || id === UNKNOWN ? "A job" : `Job ${id}`;

function describeGaps({ gaps }: SparkLog): string[] {
  const all = [...new Set(gaps.map(({ what }) => what))];
  // The last is often the one that says how much of a damaged file was read.
  const more = `${figure(all.length - MAX_GAPS_SHOWN)} more gaps are not listed.`;
  return all.length > MAX_GAPS_SHOWN + 1
    ? [...all.slice(0, MAX_GAPS_SHOWN - 1), ...all.slice(-1), more]
    : all;
}

function describeProgress({ attempt, awaited, running }: Standing): string {
  const done = `${figure(attempt.tasks - awaited.length)} of ${counted(attempt.tasks, "task")} done`;
  return `Stage ${attemptName(attempt)} has ${done} and ${figure(running)} running.`;
}

/** Why the log cannot say what became of the jobs that it does not end. */
function unfinishedBusiness(log: SparkLog, open: readonly Job[], standings: readonly Standing[]): string[] {
  if (log.stop && open.length > 0) {
    return [
      `The application stopped${at(log, log.stop.time)}, but the end of ${jobName(open[0]?.id).toLowerCase()} is not in the log.`,
    ];
  }
  if (log.jobs.size === 0 && !(log.source === "event-log" && log.hasBeginning)) {
    return ["The log has neither the start nor the end of a job. Give all of it, at level INFO."];
  }
  return standings
    .filter(({ attempt }) => !attempt.sawSubmission && !attempt.end)
    .map(({ attempt }) => `The log begins after the submission of stage ${attemptName(attempt)}.`);
}

function conclude(
  log: SparkLog,
  found: readonly Found[],
  standings: readonly Standing[],
  suspicions: readonly string[],
): Omit<Analysis, "found" | "notes"> {
  const jobs = [...log.jobs.values()];
  const open = jobs.filter(({ end }) => !end);
  const failed = jobs.filter(({ end }) => end && !end.succeeded);
  const succeeded = jobs.filter(({ end }) => end?.succeeded);
  const missing = [...suspicions, ...describeGaps(log)];
  const [worst] = found;
  if (worst?.verdict) {
    const what = worst.verdict === "hung" ? "is stuck" : "failed";
    return {
      verdict: worst.verdict,
      summary: `${jobName(worst.finding.job)} ${what} in stage ${worst.finding.stage}.`,
      missing,
    };
  }

  // A cancellation that the application carried on from is part of its work.
  const lastSuccess = succeeded.reduce((last, { end }) => Math.max(last, end?.seq as number), UNKNOWN);
  const endedIt = ({ end }: Job): boolean =>
    open.length === 0 && (end?.seq as number) >= lastSuccess && !ROUTINE_CANCELLATION.test(end?.reason ?? "");
  const aborted =
    failed.find(({ end }) => !isCancellation(end?.reason ?? "")) ??
    (missing.length === 0 ? failed.findLast(endedIt) : undefined);
  if (aborted?.end) {
    const { reason, time } = aborted.end;
    const how = isCancellation(reason ?? "") ? "was cancelled, with no sign of a hang," : "failed";
    return {
      verdict: "aborted",
      summary: `${jobName(aborted.id)} ${how}${at(log, time)}${reason ? `: ${reason}` : "."}`,
      missing,
    };
  }

  missing.push(...unfinishedBusiness(log, open, standings));
  if (missing.length > 0) {
    const allSucceeded = succeeded.length > 0 && succeeded.length === jobs.length;
    const summary = allSucceeded
      ? "Each job in the log succeeded, but the log is not whole."
      : "The log cannot tell whether a job hung.";
    return { verdict: "inconclusive", summary, missing };
  }
  const live = standings.find(({ attempt }) => !attempt.end && attempt.stage.jobs.every(({ end }) => !end));
  if (open.length > 0 || (live && !log.stop)) {
    const progress = live ? ` ${describeProgress(live)}` : "";
    const summary = `${jobName(open[0]?.id)} is still running where the log ends${at(log, log.endTime)}.${progress}`;
    return { verdict: "running", summary, missing };
  }
  if (jobs.length === 0 && !log.stop)
    return { verdict: "running", summary: "No job has started yet.", missing };
  const cancelled =
    failed.length > 0 ? ` The application cancelled ${figure(failed.length)} and carried on.` : "";
  const isOpen = log.stop ? "" : " The log ends before the application does.";
  return {
    verdict: "succeeded",
    summary: `${counted(succeeded.length, "job")} finished.${cancelled}${isOpen}`,
    missing,
  };
}

export function analyse(log: SparkLog, idleMs: number): Analysis {
  const freeCores = new FreeCores(log);
  const patience = new Patience(log, freeCores, idleMs);
  const stalls = new Map<Attempt, Found>();
  for (const attempt of log.attempts) {
    const stall = slowSubmission(log, attempt, freeCores);
    if (stall) stalls.set(attempt, stall);
  }

  const hangs: Found[] = [];
  const suspicions: string[] = [];
  const standings = [...log.stages.values()].flatMap((stage) => standingOf(log, stage) ?? []);
  for (const standing of standings) {
    const { attempt } = standing;
    const isStillSubmitting = attempt.rows.length === 0 && stalls.has(attempt);
    const sign =
      strandedPartitions(log, standing, patience) ??
      (isStillSubmitting ? undefined : idleStage(log, standing, patience));
    if (sign && "missing" in sign) suspicions.push(sign.missing);
    else if (sign) hangs.push(sign);
  }

  // Jobs that share a stage end for the same reason.
  const aborts = new Map<Attempt, Found>();
  for (const job of log.jobs.values()) {
    if (!job.end || job.end.succeeded || isCancellation(job.end.reason ?? "")) continue;
    const abort = stageAttemptsExhausted(log, job) ?? taskFailures(log, job);
    if (abort) aborts.set(abort.attempt, abort);
  }

  hangs.sort((a, b) => Number(b.verdict === "hung") - Number(a.verdict === "hung"));
  const found = [...hangs, ...aborts.values(), ...stalls.values()];
  const conclusion = conclude(log, found, standings, suspicions);
  const notes = [...log.notes];
  if (log.source === "event-log" && !log.stop && standings.some(({ attempt }) => !attempt.end)) {
    notes.push(
      "Spark does not flush its event log on task events, so the latest launches and ends may be absent.",
    );
  }
  return { ...conclusion, found, notes };
}
