import { attemptName, executorAt, isBefore, type SparkLog } from "../model/spark-log.js";
import { type Found, type Suspicion, subjectOf } from "./findings.js";
import { lengthOf } from "./free-cores.js";
import type { Patience } from "./patience.js";
import { namedPartitions, type Standing } from "./standing.js";
import { at, counted, duration, executorName, MUST_RESTART, partitionList, RESTART } from "./wording.js";

/**
 * The trace of SPARK-30325: a finished task was put back by the loss of an executor on which it had a copy that
 * did not succeed, and was not launched since. Returns that copy's row.
 */
function miscountedCopy(log: SparkLog, { attempt, awaited }: Standing): number | undefined {
  const { tasks } = log;
  const requeued = awaited.filter((task) => task.requeuedAt !== undefined && !task.isRunning);
  const indexes = new Set(requeued.map(({ index }) => index));
  const rows = attempt.rows.filter((row) => indexes.has(tasks.index[row] as number));
  return rows.find((row) => {
    const { removal } = executorAt(log, tasks.executor[row] as number);
    return removal && tasks.outcomeOf(row) !== "succeeded" && !(removal.time < (tasks.start[row] as number));
  });
}

function explainMiscount(log: SparkLog, row: number): { cause: string; advice: string[] } {
  const wasRunning = log.tasks.outcomeOf(row) !== "failed";
  const advice = [MUST_RESTART];
  if (wasRunning && isBefore(log, "2.4.5")) {
    advice.push("Upgrade to Spark 2.4.6 or later, which no longer hangs when that copy is still running.");
  } else advice.push("An upgrade will not cure it: Spark 4.1.2 still hangs when that copy has failed.");
  return {
    cause:
      "This is the pattern of SPARK-30325. The executor's loss took the task's count of running copies below " +
      "zero, and Spark launches a task only when that count is zero.",
    advice,
  };
}

function explainOther({ attempt }: Standing): { cause: string; advice: string[] } {
  const dump =
    "Take a thread dump of the driver, and look at dag-scheduler-event-loop and the dispatcher threads.";
  if (attempt.taskSetCompleted) {
    const cause =
      "Its task set was removed as complete, so nothing is left to launch what the DAG scheduler waits for.";
    return {
      cause,
      advice: [MUST_RESTART, "Report it to Apache Spark with this log."],
    };
  }
  return {
    cause: "The log does not show why. The driver may have been blocked, or have lost count of a task.",
    advice: [
      dump,
      "Check the driver's garbage collection log for long pauses.",
      `If neither explains it: ${RESTART.toLowerCase()}`,
    ],
  };
}

export function idleStage(
  log: SparkLog,
  standing: Standing,
  patience: Patience,
): Found | Suspicion | undefined {
  const { attempt, running } = standing;
  if (running > 0) return undefined;
  const name = attemptName(attempt);
  const copy = miscountedCopy(log, standing);
  const cause = copy !== undefined || attempt.taskSetCompleted ? "known" : "unknown";
  const stretch = patience.idleStretch(standing);
  const neededMs = patience.neededMs(standing, cause);

  if (!stretch || lengthOf(stretch) < neededMs) {
    if (cause === "unknown" || attempt.end) return undefined;
    return {
      missing:
        `Stage ${name} awaits ${counted(standing.awaited.length, "task")} that Spark may never launch, and runs ` +
        `none. The log would have to go on for ${duration(neededMs)} with a core free to show a hang.`,
    };
  }
  const waited = `Stage ${name} ran no task for ${duration(lengthOf(stretch))} while cores were free`;
  // Spark ends each job as it stops, so an event log that lacks that has dropped events.
  const lacksJobEnd = cause === "unknown" && log.source === "event-log" && log.stop && !attempt.end;
  const excuse =
    patience.excuse(standing) ?? (lacksJobEnd ? "the end of the stage is not in the log" : undefined);
  if (excuse) return { missing: `${waited}, but ${excuse}.` };

  // Executors that go at shutdown put tasks back too, and those have not waited.
  const awaited = standing.awaited.filter(
    ({ requeuedAt }) => !((requeuedAt as number) > stretch.to - neededMs),
  );
  if (awaited.length === 0) return undefined;
  const stranded = namedPartitions(awaited);
  const which = stranded.length > 0 ? `: ${partitionList(stranded)}` : "";
  const evidence = [`It awaited ${awaited.length} of its ${counted(attempt.tasks, "task")}${which}.`];
  if (copy !== undefined) {
    const executor = log.tasks.executor[copy] as number;
    evidence.push(
      `Another copy had finished task ${log.tasks.index[copy]} when ${executorName(log, executor)} was ` +
        `lost${at(log, executorAt(log, executor).removal?.time as number)}. A copy that did not succeed had ` +
        "run there, so Spark put the task back.",
    );
  }
  return {
    attempt,
    verdict: "hung",
    finding: {
      kind: "idle-stage",
      ...subjectOf(log, attempt, stretch.from),
      stranded,
      idleSeconds: lengthOf(stretch) / 1000,
      summary: `${waited}.`,
      evidence: [...evidence, ...patience.describe(standing)],
      ...(copy === undefined ? explainOther(standing) : explainMiscount(log, copy)),
    },
  };
}
