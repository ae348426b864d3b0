import { DOUBTS, type Doubt, OutputHistory } from "./output-history.js";
import { firstWhere, PartitionList } from "./partition-list.js";
import {
  type Attempt,
  attemptOf,
  type OutputLoss,
  partitionOf,
  type SparkLog,
  type Stage,
} from "./spark-log.js";
import { UNKNOWN } from "./task-table.js";

type Stated = readonly (readonly [index: number, partition: number])[];

/** What the log says outright, by ascending index: a driver log's first 15, and each launch that names its partition. */
function statedPartitions({ tasks }: SparkLog, attempt: Attempt): Stated {
  const stated = new Map(attempt.firstPartitions?.slice(0, attempt.tasks).entries());
  for (const row of attempt.rows) {
    if (tasks.partition[row] !== UNKNOWN)
      stated.set(tasks.index[row] as number, tasks.partition[row] as number);
  }
  return [...stated].sort((a, b) => a[0] - b[0]);
}

/** The stated partitions, and each run of indexes between them that has just one explanation. `lost` ascends. */
function filledIn(stated: Stated, tasks: number, lost: readonly number[]): PartitionList {
  const list = new PartitionList();
  let next = 0;
  let start = 0;
  let below = UNKNOWN;
  for (const [end, above] of [...stated, [tasks, Number.POSITIVE_INFINITY] as const]) {
    const between: number[] = [];
    for (; next < lost.length && (lost[next] as number) < above; next++) {
      if ((lost[next] as number) > below) between.push(lost[next] as number);
    }
    if (between.length === end - start)
      for (const [offset, partition] of between.entries()) list.add(start + offset, partition);
    else if (above - below - 1 === end - start) list.add(start, below + 1, end - start);
    if (end < tasks) list.add(end, above);
    start = end + 1;
    below = above;
  }
  return list;
}

/** Whether each index of a first attempt is its own partition, as far as the attempt itself shows. */
function isInPlace({ tasks: { index, partition } }: SparkLog, first: Attempt): boolean {
  if (first.sawSubmission && first.tasks < (first.stage.partitions ?? 0)) return false;
  return (
    first.rows.every((row) => partition[row] === UNKNOWN || partition[row] === index[row]) &&
    (first.firstPartitions ?? []).every((stated, position) => stated === position)
  );
}

class Resolver {
  readonly history: OutputHistory;
  readonly latest = new Map<Stage, Attempt>();
  private readonly stageOfRdd = new Map<number | undefined, Stage>();
  /** Where Spark 2.4.1 began its present record of each stage's finished partitions. */
  private readonly recordStarts = new Map<Stage, number>();

  constructor(private readonly log: SparkLog) {
    this.history = new OutputHistory(log);
  }

  submitted(attempt: Attempt): void {
    const { stage } = attempt;
    const previous = this.latest.get(stage);
    if (attempt.number >= (previous?.number ?? 0)) this.latest.set(stage, attempt);
    if (attempt.tasks === 0) return;
    if (!this.recordStarts.has(stage)) this.recordStarts.set(stage, attempt.start.seq);
    if (attempt.number > 0 || !this.runsEveryPartition(attempt)) this.rebuild(attempt);
    if (stage.rdd !== undefined && !stage.isResult) this.stageOfRdd.set(stage.rdd, stage);
  }

  ended({ stage, end, tasks }: Attempt): void {
    if (end?.how === "finished" && tasks > 0) this.recordStarts.delete(stage);
  }

  private runsEveryPartition(first: Attempt): boolean {
    const { stage } = first;
    const earlier = stage.isResult ? undefined : this.stageOfRdd.get(stage.rdd);
    if (earlier && first.tasks < (earlier.partitions ?? 0) && first.sawSubmission) {
      stage.partitions = earlier.partitions as number;
      this.history.inherit(stage, earlier);
      return false;
    }
    if (!isInPlace(this.log, first)) return false;
    stage.partitions = Math.max(stage.partitions ?? 0, first.tasks);
    return true;
  }

  /** The partitions without an output, and the lost outputs among them, if the doubtful drops are believed. */
  private survey(stage: Stage, doubt: Doubt): { missing: PartitionList; lost: Map<number, OutputLoss> } {
    const winners = this.history.winnersOf(stage);
    const recordStart = this.recordStarts.get(stage) as number;
    const held: number[] = [];
    const lost = new Map<number, OutputLoss>();
    // Unlike a loop over every position, this costs nothing for the holes of a sparse array.
    for (const key of Object.keys(winners)) {
      const partition = Number(key);
      const row = winners[partition] as number;
      const loss = this.history.lossOf(row, doubt);
      if (!loss) held.push(partition);
      else if ((this.log.tasks.endSeq[row] as number) > recordStart) lost.set(partition, loss);
    }

    // A job may ask for only some partitions of its result stage.
    const asked =
      stage.isResult && stage.attempts[0]?.number === 0 ? stage.attempts[0].partitions : undefined;
    const wanted = asked?.runs ?? [{ partition: 0, length: Math.max(stage.partitions ?? 0, winners.length) }];
    const missing = new PartitionList();
    for (const { partition, length } of wanted) {
      const end = partition + length;
      for (let from = partition, next = firstWhere(held, (each) => each >= partition); from < end; next++) {
        const to = Math.min(end, held[next] ?? end);
        missing.add(missing.size, from, to - from);
        from = to + 1;
      }
    }
    return { missing, lost };
  }

  /** An index is a position in the sorted list of the partitions that were missing at submission. */
  private rebuild(attempt: Attempt): void {
    const stated = statedPartitions(this.log, attempt);
    for (const doubt of DOUBTS) {
      const { missing, lost } = this.survey(attempt.stage, doubt);
      if (missing.size !== attempt.tasks) continue;
      if (stated.some(([index, partition]) => missing.partitionAt(index) !== partition)) continue;
      attempt.partitions = missing;
      attempt.lost = lost;
      return;
    }
    attempt.lost = this.survey(attempt.stage, "certain").lost;
    attempt.partitions = filledIn(stated, attempt.tasks, [...attempt.lost.keys()]);
  }
}

/** Works out each task's partition, which Spark 2 leaves out of its event log, and each retry's lost outputs. */
export function resolvePartitions(log: SparkLog): void {
  const { tasks } = log;
  const resolver = new Resolver(log);
  const { history, latest } = resolver;
  // Most logs have no retry, and then no output needs to be followed.
  if (log.attempts.every((attempt) => attempt.number === 0 && !attempt.isZombie && isInPlace(log, attempt))) {
    tasks.partition.set(tasks.index);
    return;
  }
  log.journal.walk({
    started(row) {
      if (tasks.partition[row] !== UNKNOWN) return;
      tasks.partition[row] = partitionOf(attemptOf(log, row), tasks.index[row] as number);
    },
    ended(row, seq) {
      const outcome = tasks.outcomeOf(row);
      const attempt = attemptOf(log, row);
      // Nothing reads the outputs of a result stage that ran once.
      const isFollowed = !attempt.stage.isResult || attempt.stage.attempts.length > 1;
      if (outcome === "succeeded" && isFollowed) history.succeeded(row, seq);
      if (outcome !== "fetchFailed") return;
      history.fetchFailed(row, seq, latest.get(attempt.stage) === attempt);
    },
    happened(happening, seq) {
      history.happened(happening, seq);
      if (happening.type === "attemptSubmitted") resolver.submitted(happening.attempt);
      if (happening.type === "attemptEnded") resolver.ended(happening.attempt);
    },
  });
}
