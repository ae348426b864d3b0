import {
  type Attempt,
  attemptName,
  executorAt,
  isBefore,
  keepsFinishedPartitions,
  type OutputLoss,
  type SparkLog,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { type Found, type Suspicion, subjectOf } from "./findings.js";
import type { Patience } from "./patience.js";
import { type Awaited, namedPartitions, type Standing } from "./standing.js";
import { at, counted, executorName, figure, MUST_RESTART, partitionList } from "./wording.js";

/** A first launch later than this after the submission may be the first that an excerpt kept. */
const PROMPT_LAUNCH_MS = 10_000;
const MAX_LOSSES_SHOWN = 5;

interface Stranded {
  readonly tasks: readonly Awaited[];
  readonly count: number;
}

/** The tasks whose partition lost its output before the retry, and which the retry has not launched. */
function lostAndNotLaunched({ attempt, awaited }: Standing): Stranded {
  const tasks = awaited.filter(
    (task) => !task.wasLaunched && !task.isRunning && attempt.lost?.has(task.partition),
  );
  return { tasks, count: tasks.length };
}

/** How many tasks the task set counted as finished before any had run. Only a driver log has its count. */
function preMarked(log: SparkLog, { attempt, zombieSuccesses }: Standing): number {
  const { firstCount, start, rows } = attempt;
  if (!firstCount || !attempt.sawSubmission) return 0;
  if (log.gaps.some(({ seq }) => seq > start.seq && seq < firstCount.seq)) return 0;
  const [first] = rows as [number];
  // With an earlier launch in the log, any that were left out would have shown as a gap.
  if (first === 0 && !((log.tasks.start[first] as number) - start.time <= PROMPT_LAUNCH_MS)) return 0;
  return Math.max(0, firstCount.finished - 1 - zombieSuccesses.filter((seq) => seq < firstCount.seq).length);
}

/** An excerpt may lack the loss itself. The task set's own count still tells how many were passed over. */
function countedAsFinished(log: SparkLog, standing: Standing): Stranded {
  const count = preMarked(log, standing);
  const unlaunched = standing.awaited.filter((task) => !task.wasLaunched && !task.isRunning);
  if (unlaunched.length <= count) return { tasks: unlaunched, count: unlaunched.length };
  const beganAfterThem = log.tasks.index[standing.attempt.rows[0] as number] === count;
  return { tasks: beganAfterThem ? unlaunched.filter(({ index }) => index < count) : [], count };
}

function describeLoss(log: SparkLog, { cause, executor, time }: OutputLoss): string {
  const holder = executorName(log, executor);
  if (cause === "bogus") return `discarded as possibly bogus${at(log, time)}, since ${holder} had failed`;
  if (cause === "hostLost") return `lost with the host of ${holder}${at(log, time)}`;
  if (cause === "fetchFailure") return `dropped from ${holder}${at(log, time)}, after a fetch failure`;
  const reason = executorAt(log, executor).removal?.reason;
  return `lost with ${holder}${at(log, time)}${reason ? ` (${reason.split(/\.(?: |$)/)[0]})` : ""}`;
}

function lossEvidence(log: SparkLog, attempt: Attempt, partitions: readonly number[]): string[] {
  const groups = new Map<string, { loss: OutputLoss; partitions: number[] }>();
  for (const partition of partitions) {
    const loss = attempt.lost?.get(partition);
    if (!loss) continue;
    const key = `${loss.cause} ${loss.executor}`;
    const group = groups.get(key) ?? { loss, partitions: [] };
    groups.set(key, group);
    group.partitions.push(partition);
  }
  const lines = [...groups.values()]
    .slice(0, MAX_LOSSES_SHOWN)
    .map((group) => `The output of ${partitionList(group.partitions)} was ${describeLoss(log, group.loss)}.`);
  const more = groups.size - lines.length;
  return more > 0 ? [...lines, `The rest went in ${counted(more, "other failure")}.`] : lines;
}

function explain(log: SparkLog): { cause: string; advice: string[] } {
  const record =
    "keeps a record of each stage's finished partitions, and marks them as done in every retry, even if their " +
    "output has been lost since. The task set then never launches them, while the DAG scheduler waits for them.";
  if (keepsFinishedPartitions(log) || log.sparkVersion === undefined) {
    const upgrade = "Upgrade to Spark 2.4.2 or later, which drops that record. No setting turns it off.";
    return { cause: `Spark 2.4.1 ${record}`, advice: [upgrade, MUST_RESTART] };
  }
  if (isBefore(log, "3.0.0")) {
    return {
      cause: `Apache Spark ${log.sparkVersion} is not known to do this, but Spark 2.4.1 ${record}`,
      advice: [
        "Ask whoever built this Spark whether it has apache/spark PR 23871 without its revert, PR 24359.",
        MUST_RESTART,
      ],
    };
  }
  return {
    cause:
      "The task set took them for finished. In this release an older attempt's success is passed on through a " +
      "queue, and one that arrives late can mark a partition whose output was discarded.",
    advice: [
      MUST_RESTART,
      "Report it to Apache Spark with this log. Spark 4.1.2 can still hang in this way.",
    ],
  };
}

function report(
  log: SparkLog,
  standing: Standing,
  stranded: Stranded,
  patience: Patience,
  crashed: boolean,
): Found {
  const { attempt, zombieSuccesses } = standing;
  const { firstCount, lastCount, taskSetCompleted } = attempt;
  const name = attemptName(attempt);
  const subject = subjectOf(log, attempt, standing.quietSince);
  const isAccountedFor = taskSetCompleted && zombieSuccesses.length === 0;
  const launched = isAccountedFor ? attempt.tasks - stranded.count : subject.launched;
  const partitions = namedPartitions(stranded.tasks);
  const holders = new Set(partitions.map((partition) => attempt.lost?.get(partition)?.executor ?? UNKNOWN));
  holders.delete(UNKNOWN);

  const evidence = lossEvidence(log, attempt, partitions);
  evidence.push(
    `Stage ${name} was submitted${at(log, attempt.start.time)} with ${counted(attempt.tasks, "task")}, ` +
      `and launched ${figure(launched)}.`,
  );
  if (firstCount) {
    const counts = `from ${firstCount.finished}/${attempt.tasks} to ${lastCount}/${attempt.tasks}`;
    evidence.push(`Its task set counted ${counts}${taskSetCompleted ? " and was removed as complete" : ""}.`);
  }
  if (partitions.length < stranded.count) {
    evidence.push(
      `The log names only ${figure(partitions.length)} of the partitions. The whole log would name all.`,
    );
  }
  if (crashed)
    evidence.push("All of its tasks were marked as done, which crashes the driver of Spark 2.4.1.");
  evidence.push(...patience.describe(standing));

  const summary = `Stage ${name} never launched ${counted(stranded.count, "partition")} whose output was lost.`;
  return {
    attempt,
    verdict: crashed ? "aborted" : "hung",
    finding: {
      kind: "stranded-partitions",
      ...subject,
      launched,
      stranded: partitions,
      strandedCount: stranded.count,
      executors: [...holders].map((holder) => executorAt(log, holder).id),
      summary,
      evidence,
      ...explain(log),
    },
  };
}

export function strandedPartitions(
  log: SparkLog,
  standing: Standing,
  patience: Patience,
): Found | Suspicion | undefined {
  const { attempt, awaited } = standing;
  const { tasks, journal } = log;
  if (attempt.number === 0 || attempt.stage.isResult) return undefined;
  const hasRecord = keepsFinishedPartitions(log);
  // A build that launches even one of them does not have the fault, whatever its version says.
  if (attempt.rows.some((row) => attempt.lost?.has(tasks.partition[row] as number))) return undefined;

  const sawFirstAttempt = attempt.stage.attempts[0]?.number === 0 && attempt.stage.attempts[0].sawSubmission;
  const gapsSince = (seq: number): boolean =>
    log.gaps.some((gap) => gap.seq > seq && gap.seq < journal.length);
  const hasHistory = sawFirstAttempt && !gapsSince((attempt.stage.attempts[0] as Attempt).start.seq);
  const byCount =
    hasHistory || !(hasRecord || log.sparkVersion === undefined)
      ? undefined
      : countedAsFinished(log, standing);
  const stranded = byCount?.count ? byCount : lostAndNotLaunched(standing);
  if (stranded.count === 0) return undefined;

  const isAllThatIsLeft = stranded.count === awaited.length;
  const lowest = stranded.tasks[0]?.index ?? Number.POSITIVE_INFINITY;
  // Spark launches low indexes first. Locality can change that, so alone this convicts only a release with the fault.
  const passedOver = attempt.rows.some((row) => (tasks.index[row] as number) > lowest);
  const countSkipped = preMarked(log, standing) >= stranded.count;
  const isWholeSet = stranded.count === attempt.tasks;
  const crashed = hasRecord && hasHistory && isWholeSet && (log.stop ?? attempt.end) !== undefined;
  const isProved =
    (countSkipped && (hasRecord || attempt.taskSetCompleted === true)) ||
    (hasRecord && hasHistory && (crashed || passedOver || (isAllThatIsLeft && !isWholeSet))) ||
    (isAllThatIsLeft && !patience.excuse(standing) && patience.hasRunOut(standing, "known"));
  if (isProved) return report(log, standing, stranded, patience, crashed);
  if (!hasRecord && !countSkipped) return undefined;
  return {
    missing:
      `Stage ${attemptName(attempt)} has not launched ${counted(stranded.count, "partition")} whose output was ` +
      "lost. Spark 2.4.1 never launches those, but this log does not show enough of the retry to be sure.",
  };
}
