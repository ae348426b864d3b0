import {
  type Attempt,
  executorAt,
  type Moment,
  partitionOf,
  type Requeue,
  type SparkLog,
  type Stage,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";

/** A log can declare millions of tasks in a line. No more than this many of those are listed. */
const MAX_LISTED = 10_000;

/**
 * How a stage's last attempt stood when it was cancelled, or when the application or the log ended.
 * Its sets hold only the indexes of tasks that the log mentions.
 */
export interface PendingStage {
  readonly attempt: Attempt;
  readonly horizon: Moment;
  /** How many of its tasks the DAG scheduler is still waiting for. */
  readonly awaited: number;
  readonly finished: ReadonlySet<number>;
  readonly launched: ReadonlySet<number>;
  /** The row of each copy that was running, in any attempt of the stage, with its index in this one. */
  readonly running: ReadonlyMap<number, number>;
  /** By index: the loss of an executor that turned the task from finished to unfinished. */
  readonly requeued: ReadonlyMap<number, Requeue>;
  /** The same for partitions that the attempt has no task for. */
  readonly foreignRequeues: readonly Requeue[];
  /** The last time that a task of the stage began or ended. */
  readonly quietSince: number;
  /** Where the journal has each success of an older attempt since this one began. */
  readonly zombieSuccesses: readonly number[];
}

/** The stage's last attempt, unless that ended by itself or the log shows that the stage was not needed after all. */
function unfinishedAttempt(stage: Stage): Attempt | undefined {
  const attempt = stage.attempts.at(-1);
  if (!attempt || attempt.isZombie || (attempt.end && attempt.end.how !== "cancelled")) return undefined;
  const jobs = stage.jobs.filter(({ end }) => !end || end.seq > attempt.start.seq);
  const isNeeded = stage.jobs.length === 0 || jobs.some(({ end }) => !end?.succeeded && !end?.error);
  return isNeeded ? attempt : undefined;
}

/** Where the log's story ends. A driver log is written at once, so its silence until `now` counts. */
export function lastMoment(log: SparkLog): Moment {
  return log.stop ?? { seq: log.journal.length, time: log.now ?? log.endTime };
}

function horizonOf(log: SparkLog, { stage, end }: Attempt): Moment {
  const jobEnds = stage.jobs.flatMap((job) => job.end ?? []).sort((a, b) => a.time - b.time);
  const ended = end ?? (jobEnds.length === stage.jobs.length ? jobEnds.at(-1) : undefined);
  const last = lastMoment(log);
  return ended && (ended.seq < last.seq || ended.time < last.time) ? ended : last;
}

export function indexOfPartition(attempt: Attempt, partition: number): number {
  if (attempt.partitions) return attempt.partitions.indexOf(partition);
  return partition < attempt.tasks ? partition : UNKNOWN;
}

export function pendingStage(log: SparkLog, stage: Stage): PendingStage | undefined {
  const attempt = unfinishedAttempt(stage);
  if (!attempt) return undefined;
  const { tasks } = log;
  const horizon = horizonOf(log, attempt);
  const isOwn = (row: number): boolean => tasks.attempt[row] === attempt.position;
  const indexOf = (row: number): number =>
    isOwn(row) ? (tasks.index[row] as number) : indexOfPartition(attempt, tasks.partition[row] as number);

  const launched = new Set<number>();
  const running = new Map<number, number>();
  const succeededAt = new Map<number, number>();
  const foreignSuccessAt = new Map<number, number>();
  const zombieSuccesses: number[] = [];
  let quietSince = attempt.start.time;
  for (const row of stage.attempts.flatMap(({ rows }) => rows)) {
    const index = indexOf(row);
    const outcome = tasks.outcomeAt(row, horizon.seq);
    const seq = tasks.endSeq[row] as number;
    const time = (outcome === "running" ? tasks.start[row] : tasks.end[row]) as number;
    if (time > quietSince) quietSince = time;
    if (isOwn(row)) launched.add(index);
    if (outcome === "succeeded" && seq > attempt.start.seq) {
      const [successes, key] =
        index === UNKNOWN ? [foreignSuccessAt, tasks.partition[row] as number] : [succeededAt, index];
      successes.set(key, Math.max(seq, successes.get(key) ?? seq));
      if (!isOwn(row)) zombieSuccesses.push(seq);
    }
    const { removal } = executorAt(log, tasks.executor[row] as number);
    if (outcome === "running" && !(removal && removal.seq < horizon.seq)) running.set(row, index);
  }

  const requeued = new Map<number, Requeue>();
  const foreignRequeues: Requeue[] = [];
  const isFullyKnown = (attempt.partitions?.size ?? attempt.tasks) === attempt.tasks;
  for (const { row, seq, ...stated } of stage.requeues ?? []) {
    if (seq < attempt.start.seq || seq >= horizon.seq) continue;
    const partition = row === UNKNOWN ? stated.partition : (tasks.partition[row] as number);
    const index = row === UNKNOWN ? indexOfPartition(attempt, partition) : indexOf(row);
    // An event log gives this no time of its own.
    const removal = row === UNKNOWN ? undefined : executorAt(log, tasks.executor[row] as number).removal;
    const requeue = { row, seq, partition, time: removal?.time ?? stated.time };
    if (index !== UNKNOWN && seq > (succeededAt.get(index) ?? UNKNOWN)) requeued.set(index, requeue);
    const isForeign = index === UNKNOWN && partition !== UNKNOWN && isFullyKnown;
    if (isForeign && seq > (foreignSuccessAt.get(partition) ?? UNKNOWN)) foreignRequeues.push(requeue);
  }

  const finished = new Set([...succeededAt.keys()].filter((index) => !requeued.has(index)));
  const awaited =
    attempt.tasks - finished.size + new Set(foreignRequeues.map(({ partition }) => partition)).size;
  if (awaited <= 0) return undefined;
  return {
    attempt,
    horizon,
    awaited,
    finished,
    launched,
    running,
    requeued,
    foreignRequeues,
    quietSince,
    zombieSuccesses,
  };
}

/** The first of the unfinished indexes that pass. */
export function unfinishedIndexes(
  { attempt, finished }: PendingStage,
  passes: (index: number) => boolean,
): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < attempt.tasks && indexes.length < MAX_LISTED; index++) {
    if (!finished.has(index) && passes(index)) indexes.push(index);
  }
  return indexes;
}

export function namedPartitions(attempt: Attempt, indexes: readonly number[]): number[] {
  return indexes.map((index) => partitionOf(attempt, index)).filter((partition) => partition !== UNKNOWN);
}
