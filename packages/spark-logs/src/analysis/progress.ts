import { counted, formatCount } from "@stagelab/scheduler";
import { parseError } from "../errors/logged-error.js";
import { shortened } from "../errors/text.js";
import { attemptName, type SparkLog } from "../model/spark-log.js";
import { briefReason, executorLosses } from "./executor-losses.js";
import { errorHeadline, explainError } from "./explain-error.js";
import { lastMoment, type PendingStage } from "./pending-stage.js";
import { at, duration, executorName, joined, sentence, taskName } from "./wording.js";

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
  const losses = executorLosses(log);
  const telling = losses.find(({ cause }) => cause) ?? losses[0];
  const { starvation, lastErrorLine, firstWarning } = log.driver;
  if (failure && "error" in failure)
    return joined(
      `Its last task failure: ${errorHeadline(failure.error)}`,
      explainError(log, failure.error, "task").cause,
    );
  if (telling) {
    const total = losses.reduce((sum, { executors }) => sum + executors.length, 0);
    const part =
      losses.length > 1 ? `, ${formatCount(telling.executors.length)} of them for this reason` : "";
    return joined(
      sentence(`It lost ${counted(total, "executor")}${part}: ${briefReason(telling)}`),
      telling.cause,
    );
  }
  if (starvation && log.tasks.size === 0)
    return `A job had no executor to run on${at(log, starvation.last.time)}.`;
  const quote = lastErrorLine
    ? `Its last error: ${lastErrorLine}`
    : firstWarning && `Its first warning: ${firstWarning}`;
  const isWorthQuoting = lastErrorLine || log.attempts.length === 0;
  return (
    log.driver.progressBar ?? (isWorthQuoting && quote ? sentence(shortened(quote, MAX_QUOTE)) : undefined)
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
  const { root, frames } = parseError(driver.lastTrace?.text ?? "");
  const times = counted(driver.lastTrace?.count ?? 0, "time");
  return [
    ...(root ? [[`Its last exception, logged ${times}: ${root}`, ...frames].join("\nat ")] : []),
    ...(seen.length > 0 ? [`It shows ${seen.join(", ")}.`] : []),
    ...(last ? [`Its last ${driver.lastErrorLine ? "error" : "warning"}: ${last}`] : []),
  ];
}
