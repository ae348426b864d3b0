import { counted, formatCount } from "@stagelab/scheduler";
import { shortened } from "../errors/text.js";
import { attemptName, type SparkLog } from "../model/spark-log.js";
import { briefReason, executorLosses, explainLosses } from "./executor-losses.js";
import { errorHeadline } from "./explain-error.js";
import { lastMoment, type PendingStage } from "./pending-stage.js";
import { at, duration, executorName, sentence, taskName } from "./wording.js";

/** A shorter pause between an application's last job and its end is not worth a word. */
const LONG_SILENCE_MS = 60_000;
const MAX_QUOTE = 200;

/** How far a stage had come, and its oldest running task. */
export function describeProgress(
  log: SparkLog,
  { attempt, finished, running, horizon }: PendingStage,
): string {
  const verb = attempt.end || log.stop ? "had" : "has";
  const done = Math.max(finished.size, attempt.sawSubmission ? 0 : (attempt.lastCount ?? 0));
  const counts = `${formatCount(done)} of ${counted(attempt.tasks, "task")} done and ${formatCount(running.size)} running`;
  const [row] = running.keys();
  if (row === undefined) return `Stage ${attemptName(attempt)} ${verb} ${counts}.`;
  const age = horizon.time - (log.tasks.start[row] as number);
  const oldest = `${taskName(log, row)} on ${executorName(log, log.tasks.executor[row] as number)}`;
  const lead = running.size > 1 ? "; the oldest is" : ":";
  return `Stage ${attemptName(attempt)} ${verb} ${counts}${lead} ${oldest}${age >= 1000 ? `, for ${duration(age)}` : ""}.`;
}

/** Time since the last job is time in the driver's own code. */
export function describeSilence(log: SparkLog): string | undefined {
  let lastEnd = Number.NaN;
  for (const { end } of log.jobs.values()) if (end && !(end.time <= lastEnd)) lastEnd = end.time;
  const silence = lastMoment(log).time - lastEnd;
  if (!(silence >= LONG_SILENCE_MS)) return undefined;
  return `No job ran in the ${duration(silence)} after the last one ended${at(log, lastEnd)}: the driver was idle, or in its own code.`;
}

/** The most telling thing in a log that decides nothing. */
export function describeTrouble(log: SparkLog): string | undefined {
  const failure = [...log.failures.values()].findLast(({ kind }) => kind !== "fetchFailed");
  const [losses] = executorLosses(log);
  if (failure && "error" in failure) return `Its last task failure: ${errorHeadline(failure.error)}`;
  if (losses)
    return `${sentence(`It lost ${counted(losses.executors.length, "executor")}: ${briefReason(losses)}`)} ${explainLosses(log, losses)?.cause ?? ""}`.trim();
  return (
    log.driver.progressBar ??
    (log.driver.lastErrorLine &&
      sentence(`Its last error: ${shortened(log.driver.lastErrorLine, MAX_QUOTE)}`))
  );
}

/** For a log that decides nothing. */
export function describeSightings({ driver, tasks, attempts, jobs, forgottenJobs }: SparkLog): string[] {
  const counts = [
    [jobs.size + forgottenJobs.length, "job"],
    [attempts.length, "stage attempt"],
    [tasks.size, "task"],
    [driver.warnings, "warning or error line"],
  ] as const;
  const seen = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  const last = driver.lastErrorLine ?? driver.lastWarning;
  return [
    ...(seen.length > 0 ? [`It shows ${seen.join(", ")}.`] : []),
    ...(last ? [`Its last ${driver.lastErrorLine ? "error" : "warning"}: ${last}`] : []),
  ];
}
