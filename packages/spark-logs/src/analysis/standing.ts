import {
  type Attempt,
  executorAt,
  type Moment,
  partitionOf,
  type SparkLog,
  type Stage,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";

/** One task of the attempt, for which the DAG scheduler is still waiting. */
export interface Awaited {
  readonly index: number;
  readonly partition: number;
  readonly wasLaunched: boolean;
  /** Whether any attempt is running its partition. */
  readonly isRunning: boolean;
  /** When an executor's loss last turned it from finished to unfinished. */
  readonly requeuedAt: number | undefined;
}

/** How a stage's last attempt stood when it was cancelled, or when the application or the log ended. */
export interface Standing {
  readonly attempt: Attempt;
  readonly horizon: Moment;
  readonly awaited: readonly Awaited[];
  /** The tasks that were running, in any attempt of the stage. */
  readonly running: number;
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
  const isNeeded = stage.jobs.length === 0 || jobs.some(({ end }) => !end?.succeeded);
  return isNeeded ? attempt : undefined;
}

function horizonOf(log: SparkLog, { stage, end }: Attempt): Moment {
  const jobEnds = stage.jobs.flatMap((job) => job.end ?? []).sort((a, b) => a.time - b.time);
  const jobsEnded = jobEnds.length === stage.jobs.length ? jobEnds.at(-1) : undefined;
  const logEnd = { seq: log.journal.length, time: log.endTime };
  return [end ?? jobsEnded, log.stop].reduce<Moment>(
    (first, moment) => (moment && moment.seq <= first.seq && !(moment.time > first.time) ? moment : first),
    logEnd,
  );
}

export function standingOf(log: SparkLog, stage: Stage): Standing | undefined {
  const attempt = unfinishedAttempt(stage);
  if (!attempt) return undefined;
  const { tasks } = log;
  const horizon = horizonOf(log, attempt);
  const indexes = new Map<number, number>();
  attempt.partitions?.forEach((partition, index) => {
    if (partition !== UNKNOWN) indexes.set(partition, index);
  });
  const indexOfPartition = (partition: number): number =>
    attempt.partitions ? (indexes.get(partition) ?? UNKNOWN) : partition;
  const isOwn = (row: number): boolean => tasks.attempt[row] === attempt.position;
  const indexOf = (row: number): number =>
    isOwn(row) ? (tasks.index[row] as number) : indexOfPartition(tasks.partition[row] as number);

  const launched = new Uint8Array(attempt.tasks);
  const runningIndexes = new Set<number>();
  const succeededAt = new Int32Array(attempt.tasks).fill(UNKNOWN);
  const zombieSuccesses: number[] = [];
  let running = 0;
  let quietSince = attempt.start.time;
  for (const row of stage.attempts.flatMap(({ rows }) => rows)) {
    const index = indexOf(row);
    const outcome = tasks.outcomeAt(row, horizon.seq);
    const seq = tasks.endSeq[row] as number;
    const time = (outcome === "running" ? tasks.start[row] : tasks.end[row]) as number;
    if (time > quietSince) quietSince = time;
    if (isOwn(row)) launched[index] = 1;
    if (outcome === "succeeded" && seq > attempt.start.seq) {
      if (seq > (succeededAt[index] as number)) succeededAt[index] = seq;
      if (!isOwn(row)) zombieSuccesses.push(seq);
    }
    const { removal } = executorAt(log, tasks.executor[row] as number);
    if (outcome !== "running" || (removal && removal.seq < horizon.seq)) continue;
    running++;
    runningIndexes.add(index);
  }

  const requeuedAt = new Map<number, number>();
  log.journal.walk(
    {
      happened(happening, seq) {
        if (happening.type !== "requeued" || happening.stage !== stage) return;
        const { row, partition, time } = happening;
        const index = row === UNKNOWN ? indexOfPartition(partition) : indexOf(row);
        // An event log gives this no time of its own.
        const removal = row === UNKNOWN ? undefined : executorAt(log, tasks.executor[row] as number).removal;
        if (seq > (succeededAt[index] as number)) requeuedAt.set(index, removal?.time ?? time);
      },
    },
    attempt.start.seq,
    horizon.seq,
  );

  const awaited: Awaited[] = [];
  for (let index = 0; index < attempt.tasks; index++) {
    if (succeededAt[index] !== UNKNOWN && !requeuedAt.has(index)) continue;
    awaited.push({
      index,
      partition: partitionOf(attempt, index),
      wasLaunched: launched[index] === 1,
      isRunning: runningIndexes.has(index),
      requeuedAt: requeuedAt.get(index),
    });
  }
  return awaited.length > 0 ? { attempt, horizon, awaited, running, quietSince, zombieSuccesses } : undefined;
}

export function namedPartitions(awaited: readonly Awaited[]): number[] {
  return awaited.map(({ partition }) => partition).filter((partition) => partition !== UNKNOWN);
}
