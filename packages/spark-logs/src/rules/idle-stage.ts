import { counted, formatCount } from "@stagelab/scheduler";
import { type Found, jobOf, type Suspicion, subjectOf } from "../analysis/findings.js";
import { lengthOf } from "../analysis/free-cores.js";
import type { IdleThreshold, WaitCause } from "../analysis/idle-threshold.js";
import { namedPartitions, type PendingStage, unfinishedIndexes } from "../analysis/pending-stage.js";
import { duration, MUST_RESTART, partitionList, RESTART, stuckIn } from "../analysis/wording.js";
import { attemptName, type SparkLog } from "../model/spark-log.js";
import { ignoredAbort } from "./ignored-abort.js";
import type { HangRule, HangTrace } from "./known-hang.js";
import { lateNotice } from "./late-notice.js";
import { miscountedCopy } from "./miscounted-copy.js";
import { oldRequeue } from "./old-requeue.js";

const KNOWN_HANGS: readonly HangRule[] = [ignoredAbort, miscountedCopy, oldRequeue, lateNotice];

function explain(
  { attempt }: PendingStage,
  trace: HangTrace | undefined,
): { cause: string; advice: string[] } {
  if (trace) return { cause: trace.mechanism, advice: [MUST_RESTART] };
  if (attempt.taskSetCompleted) {
    return {
      cause:
        "Its task set was removed as complete, so nothing is left to launch what the DAG scheduler waits for.",
      advice: [MUST_RESTART, "Report it to Apache Spark with this log."],
    };
  }
  return {
    cause: "The log does not show why. The driver may have been blocked, or have lost count of a task.",
    advice: [
      "Take a thread dump of the driver, and look at dag-scheduler-event-loop and the dispatcher threads.",
      "Check the driver's garbage collection log for long pauses.",
      `If neither explains it: ${RESTART.toLowerCase()}`,
    ],
  };
}

/** The partitions that were awaited by then. Executors that go at shutdown put tasks back too. */
function awaitedBy(pending: PendingStage, time: number): { count: number; partitions: number[] } {
  const { attempt, requeued, foreignRequeues } = pending;
  const isLate = (index: number): boolean => (requeued.get(index)?.time as number) > time;
  const foreign = new Set(
    foreignRequeues.filter((requeue) => !(requeue.time > time)).map(({ partition }) => partition),
  );
  const own = namedPartitions(
    attempt,
    unfinishedIndexes(pending, (index) => !isLate(index)),
  );
  return {
    count: attempt.tasks - pending.finished.size - [...requeued.keys()].filter(isLate).length + foreign.size,
    partitions: [...own, ...foreign].sort((a, b) => a - b),
  };
}

export function idleStage(
  log: SparkLog,
  pending: PendingStage,
  threshold: IdleThreshold,
): Found | Suspicion | undefined {
  const { attempt } = pending;
  if (pending.running.size > 0) return undefined;
  const name = attemptName(attempt);
  const [trace] = KNOWN_HANGS.flatMap((rule) => rule(log, pending) ?? []);
  const cause: WaitCause = trace?.wait ?? (attempt.taskSetCompleted ? "known" : "unknown");
  const stretch = threshold.idleStretch(pending);
  const neededMs = trace?.isStated ? 0 : threshold.neededMs(pending, cause);

  if (lengthOf(stretch) < neededMs) {
    // Every retry that has yet to launch looks like a late notice.
    const isOrdinary = cause === "unknown" || (trace?.fault === "late-notice" && !attempt.taskSetCompleted);
    if (isOrdinary || attempt.end || attempt.stage.jobs.some(({ end }) => end)) return undefined;
    const like = trace ? ` That is how the hang ${trace.fault} begins. ${trace.evidence[0]}` : "";
    return {
      missing:
        `Stage ${name} awaits ${counted(pending.awaited, "task")} that Spark may never launch, and runs none.${like} ` +
        `The log would have to go on for ${duration(neededMs)} with a core free to show a hang.`,
    };
  }
  const waited = stretch
    ? `Stage ${name} ran no task for ${duration(lengthOf(stretch))} while cores were free`
    : `Stage ${name} will run no more tasks`;
  // Spark ends each job as it stops, so an event log that lacks that has dropped events.
  const lacksJobEnd = cause === "unknown" && log.source === "event-log" && log.stop && !attempt.end;
  const doubt =
    threshold.innocentExplanation(pending, cause) ??
    (lacksJobEnd && "the end of the stage is not in the log");
  if (doubt) return { missing: `${waited}, but ${doubt}.` };

  const { count, partitions } = awaitedBy(pending, (stretch?.to as number) - neededMs);
  if (count === 0) return undefined;
  const which = partitions.length > 0 ? `: ${partitionList(partitions)}` : "";
  const outOf =
    pending.foreignRequeues.length > 0
      ? counted(count, "task")
      : `${formatCount(count)} of its ${counted(attempt.tasks, "task")}`;
  return {
    attempt,
    verdict: "hung",
    headline: `${stuckIn(jobOf(attempt), attempt.stage.id, trace?.fault)}${trace ? "" : ` ${waited}.`}`,
    finding: {
      kind: "idle-stage",
      ...subjectOf(log, attempt, stretch?.from ?? pending.quietSince),
      stranded: partitions,
      idleSeconds: lengthOf(stretch) / 1000,
      fault: trace?.fault,
      summary: `${waited}.`,
      evidence: [`It awaited ${outOf}${which}.`, ...(trace?.evidence ?? []), ...threshold.describe(pending)],
      ...explain(pending, trace),
    },
  };
}
