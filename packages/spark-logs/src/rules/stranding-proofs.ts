import type { IdleThreshold } from "../analysis/idle-threshold.js";
import { indexOfPartition, type PendingStage, unfinishedIndexes } from "../analysis/pending-stage.js";
import { hasGap, keepsFinishedPartitions, type SparkLog } from "../model/spark-log.js";

/** A first launch later than this after the submission may be the first that an excerpt kept. */
const PROMPT_LAUNCH_MS = 10_000;

/** The tasks of a retry that were not launched, though their output is gone. An excerpt may name fewer than `count`. */
export interface Stranded {
  readonly indexes: readonly number[];
  readonly count: number;
}

interface Case extends Stranded {
  readonly log: SparkLog;
  readonly pending: PendingStage;
  readonly threshold: IdleThreshold;
  /** The release has the fault, and the log has the stage's whole history, so the marked partitions can be derived. */
  readonly hasFaultAndHistory: boolean;
  /** The task set counted at least these as finished before any task had run. */
  readonly wasPreMarked: boolean;
}

/** Any one of these shows that the tasks will never launch. */
const PROOFS = {
  /** Spark 2.4.1 cannot add a task set whose tasks are all marked. */
  crashedOnEmptySet: ({ hasFaultAndHistory, count, pending: { attempt }, log }) =>
    hasFaultAndHistory && count === attempt.tasks && (log.stop ?? attempt.end) !== undefined,
  countedAsFinished: ({ wasPreMarked, log, pending }) =>
    wasPreMarked && (keepsFinishedPartitions(log) || pending.attempt.taskSetCompleted === true),
  /** Spark launches low indexes first unless locality intervenes, so a gap proves a hang only on a faulty release. */
  passedOver: ({ hasFaultAndHistory, indexes, pending }) =>
    hasFaultAndHistory && [...pending.launched].some((index) => index > (indexes[0] as number)),
  allOthersFinished: ({ hasFaultAndHistory, count, pending }) =>
    hasFaultAndHistory && count === pending.awaited && count < pending.attempt.tasks,
  waitedOnFreeCores: ({ count, pending, threshold }) =>
    count === pending.awaited &&
    !threshold.innocentExplanation(pending, "known") &&
    threshold.isPassed(pending, "known"),
} satisfies Record<string, (facts: Case) => boolean>;

type Proof = keyof typeof PROOFS;

/** How many tasks the task set counted as finished before any had run. Only a driver log has its count. */
function preMarked(log: SparkLog, { attempt, zombieSuccesses }: PendingStage): number {
  const { firstCount, start, rows } = attempt;
  if (!firstCount || !attempt.sawSubmission || hasGap(log, start.seq, firstCount.seq)) return 0;
  const [first] = rows as [number];
  // With an earlier launch in the log, any that were left out would have shown as a gap.
  if (first === 0 && !((log.tasks.start[first] as number) - start.time <= PROMPT_LAUNCH_MS)) return 0;
  return Math.max(0, firstCount.finished - 1 - zombieSuccesses.filter((seq) => seq < firstCount.seq).length);
}

/** The indexes that have been launched, have finished, or are running in another attempt. */
function touchedIn({ launched, finished, running }: PendingStage): Set<number> {
  return new Set([...launched, ...finished, ...running.values()].filter((index) => index >= 0));
}

function byLostOutputs(pending: PendingStage): Stranded {
  const { attempt } = pending;
  const touched = touchedIn(pending);
  const lost = [...(attempt.lost?.keys() ?? [])].map((partition) => indexOfPartition(attempt, partition));
  const indexes = lost.filter((index) => index >= 0 && !touched.has(index));
  return { indexes, count: indexes.length };
}

/** An excerpt may lack the loss itself. The task set's own count still tells how many were passed over. */
function byOwnCount(log: SparkLog, pending: PendingStage): Stranded {
  const { attempt } = pending;
  const count = preMarked(log, pending);
  if (count === 0) return { indexes: [], count };
  const touched = touchedIn(pending);
  const untouched = unfinishedIndexes(pending, (index) => !touched.has(index));
  if (attempt.tasks - touched.size <= count)
    return { indexes: untouched, count: attempt.tasks - touched.size };
  const beganAfterThem = log.tasks.index[attempt.rows[0] as number] === count;
  return { indexes: beganAfterThem ? untouched.filter((index) => index < count) : [], count };
}

/** What a retry seems to have stranded, and the proof of that if the log holds one. */
export function strandingIn(
  log: SparkLog,
  pending: PendingStage,
  threshold: IdleThreshold,
): (Stranded & { proof: Proof | undefined; isSuspect: boolean }) | undefined {
  const { attempt } = pending;
  // A build that launches even one of them does not have the fault, whatever its version says.
  if (attempt.rows.some((row) => attempt.lost?.has(log.tasks.partition[row] as number))) return undefined;
  const hasFault = keepsFinishedPartitions(log);
  const [first] = attempt.stage.attempts;
  const hasHistory =
    first?.number === 0 && first.sawSubmission && !hasGap(log, first.start.seq, log.journal.length);
  const counted =
    !hasHistory && (hasFault || log.sparkVersion === undefined) ? byOwnCount(log, pending) : undefined;
  const stranded = counted?.count ? counted : byLostOutputs(pending);
  if (stranded.count === 0) return undefined;

  const wasPreMarked = preMarked(log, pending) >= stranded.count;
  const facts: Case = {
    ...stranded,
    log,
    pending,
    threshold,
    hasFaultAndHistory: hasFault && hasHistory,
    wasPreMarked,
  };
  const proof = (Object.keys(PROOFS) as Proof[]).find((name) => PROOFS[name](facts));
  return { ...stranded, proof, isSuspect: hasFault || wasPreMarked };
}
