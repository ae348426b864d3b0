import { counted, formatCount } from "@stagelab/scheduler";
import { type Found, subjectOf } from "../analysis/findings.js";
import type { PendingStage } from "../analysis/pending-stage.js";
import {
  at,
  bytes,
  duration,
  executorName,
  knownPartition,
  quoted,
  some,
  taskName,
} from "../analysis/wording.js";
import { isLocal } from "../model/settings.js";
import {
  type Attempt,
  attemptName,
  executorAt,
  hasGap,
  isBefore,
  type SparkLog,
} from "../model/spark-log.js";

const NOTICEABLE_MS = 20_000;
const TIMES_THE_MEDIAN = 5;
/** A task that read this many times the others' mean is slow because of its data. */
const SKEW_FACTOR = 3;
const MAX_REPORTED = 3;
const MAX_OTHERS_SHOWN = 5;

interface Straggler {
  readonly attempt: Attempt;
  readonly row: number;
  readonly ms: number;
  readonly medianMs: number;
}

/** The durations of the attempt's successes, ascending. */
function durationsIn({ tasks }: SparkLog, { rows }: Attempt): Float32Array {
  const timed = rows.filter(
    (row) => tasks.outcomeOf(row) === "succeeded" && (tasks.duration[row] as number) >= 0,
  );
  return Float32Array.from(timed, (row) => tasks.duration[row] as number).sort();
}

const medianOf = (durations: Float32Array): number => durations[(durations.length - 1) >> 1] as number;
const standsOut = (ms: number, medianMs: number): boolean =>
  ms >= NOTICEABLE_MS && ms >= TIMES_THE_MEDIAN * medianMs;

/** Bytes and processor time tell skew from blocking. Spark logs them only as a task ends, and only in an event log. */
function explain(
  log: SparkLog,
  { attempt, row, ms }: Straggler,
): { metrics: string[]; cause: string; advice: string[] } {
  const { longest } = attempt;
  const dump = `Take a thread dump of ${executorName(log, log.tasks.executor[row] as number)} while the task runs, to see where it is.`;
  const spread = `Spread the large key or file: salt or filter the key, or repartition.${isBefore(log, "3.0.0") ? "" : ` For a join, see ${quoted(log, "spark.sql.adaptive.skewJoin.enabled")}.`}`;
  if (longest?.row !== row) {
    return {
      metrics: [],
      cause: "The log has no metrics for this task, so it cannot tell a large partition from a blocked call.",
      advice: [
        dump,
        "On the stage's page in the Spark UI, see whether its bytes read still grow. If so it is skew; if not, it is blocked.",
      ],
    };
  }
  const { readBytes, spilledBytes, cpuMs, gcMs, stageReadBytes = Number.NaN } = longest;
  const othersMean = (stageReadBytes - readBytes) / Math.max(1, attempt.tasks - 1);
  const others = othersMean >= 0 ? `, against a mean of ${bytes(othersMean)} for the others` : "";
  const metrics = [
    `It read ${bytes(readBytes)}${others}. It spilled ${bytes(spilledBytes)} to disk, and its JVM thread used ${duration(cpuMs)} of CPU.`,
  ];
  if (readBytes > 2 ** 20 && readBytes >= SKEW_FACTOR * othersMean)
    return { metrics, cause: "Skew: this partition holds far more data than the others.", advice: [spread] };
  if (gcMs >= ms / 2) {
    const cause = `Its executor spent ${duration(gcMs)} collecting garbage.`;
    return {
      metrics,
      cause,
      advice: [
        `Raise ${quoted(log, isLocal(log) ? "spark.driver.memory" : "spark.executor.memory")}, or cache less.`,
      ],
    };
  }
  if (cpuMs >= ms / 2)
    return {
      metrics,
      cause: "It computed for most of that time, on no more input than the others.",
      advice: [dump, "Look for rows that multiply, as in a join on a repeated key."],
    };
  return {
    metrics,
    cause:
      "It was not its input, and the JVM mostly waited: on a call that blocked, a slow host, or Python code.",
    advice: [
      dump,
      `Give such calls a timeout. If the host is at fault, ${quoted(log, "spark.speculation")} runs a second copy.`,
    ],
  };
}

function report(log: SparkLog, straggler: Straggler, verb: string, context: readonly string[]): Found {
  const { attempt, row, ms, medianMs } = straggler;
  const position = log.tasks.executor[row] as number;
  const { id: executor, host } = executorAt(log, position);
  const { metrics, ...explanation } = explain(log, straggler);
  const task = `${taskName(log, row)} ${verb} ${duration(ms)} on ${executorName(log, position)}`;
  return {
    attempt,
    headline: `In stage ${attemptName(attempt)}, ${task}, against a median of ${duration(medianMs)}.`,
    finding: {
      kind: "slow-task",
      ...subjectOf(log, attempt, log.tasks.start[row]),
      partition: knownPartition(log.tasks.partition[row] as number),
      executor,
      host,
      seconds: ms / 1000,
      medianSeconds: medianMs / 1000,
      summary: `Stage ${attemptName(attempt)} waited for its ${taskName(log, row)}.`,
      evidence: [`It was launched${at(log, log.tasks.start[row] as number)}.`, ...context, ...metrics],
      ...explanation,
    },
  };
}

/** The oldest running task, if it is far older than those that finished, and they are at least as many as run. */
export function stuckTask(
  log: SparkLog,
  { attempt, running, finished, horizon }: PendingStage,
): Found | undefined {
  const ageOf = (row: number): number => horizon.time - (log.tasks.start[row] as number);
  const old = [...running].filter(
    ([row, index]) => ageOf(row) >= NOTICEABLE_MS && index >= 0 && !finished.has(index),
  );
  // A task whose end is missing from the log only seems to be running.
  if (old.length === 0 || hasGap(log, attempt.start.seq) || (attempt.lastCount ?? 0) > finished.size)
    return undefined;
  const durations = durationsIn(log, attempt);
  const medianMs = medianOf(durations);
  const slow = old.map(([row]) => row).filter((row) => standsOut(ageOf(row), medianMs));
  const [row, ...others] = slow;
  if (row === undefined || durations.length < slow.length) return undefined;
  const context = [
    `${formatCount(finished.size)} of the stage's ${counted(attempt.tasks, "task")} had finished.`,
  ];
  if (others.length > 0)
    context.push(
      `Also slow: ${some(
        others.map((other) => taskName(log, other)),
        MAX_OTHERS_SHOWN,
      )}.`,
    );
  return report(
    log,
    { attempt, row, ms: ageOf(row), medianMs },
    attempt.end || log.stop ? "had run for" : "has run for",
    context,
  );
}

/** A finished attempt that waited alone for one task for half its time. */
function dominantTask(log: SparkLog, attempt: Attempt): Straggler | undefined {
  const stageMs = (attempt.end?.time as number) - attempt.start.time;
  if (attempt.end?.how !== "finished" || !(stageMs >= NOTICEABLE_MS)) return undefined;
  if (!attempt.rows.some((row) => (log.tasks.duration[row] as number) >= stageMs / 2)) return undefined;
  const durations = durationsIn(log, attempt);
  const [second = Number.NaN, ms = Number.NaN] = durations.subarray(-2);
  const medianMs = medianOf(durations);
  if (!(standsOut(ms, medianMs) && ms >= stageMs / 2 && ms >= 2 * second)) return undefined;
  return { attempt, row: attempt.rows.find((row) => log.tasks.duration[row] === ms) as number, ms, medianMs };
}

/** The few that cost most time. */
export function dominantTasks(log: SparkLog): Found[] {
  const stragglers = log.attempts.flatMap((attempt) => dominantTask(log, attempt) ?? []);
  return stragglers
    .sort((a, b) => b.ms - a.ms)
    .slice(0, MAX_REPORTED)
    .map((straggler) => {
      const { start, end, tasks } = straggler.attempt;
      return report(log, straggler, "took", [
        `The whole stage of ${counted(tasks, "task")} took ${duration((end?.time as number) - start.time)}.`,
      ]);
    });
}
