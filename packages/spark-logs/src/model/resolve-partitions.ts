import { DOUBTS, type Doubt, OutputHistory } from "./output-history.js";
import {
  type Attempt,
  attemptOf,
  type OutputLoss,
  partitionOf,
  type SparkLog,
  type Stage,
} from "./spark-log.js";
import { UNKNOWN } from "./task-table.js";

/** What the log says outright: a driver log's first 15, and each launch that names its partition. */
function statedPartitions({ tasks }: SparkLog, attempt: Attempt): Int32Array {
  const stated = new Int32Array(attempt.tasks).fill(UNKNOWN);
  stated.set(attempt.firstPartitions?.slice(0, attempt.tasks) ?? []);
  for (const row of attempt.rows) {
    if (tasks.partition[row] !== UNKNOWN) stated[tasks.index[row] as number] = tasks.partition[row] as number;
  }
  return stated;
}

/** Fills each run of unknown indexes that has just one explanation. Both lists ascend. */
function fillRuns(partitions: Int32Array, lost: readonly number[]): void {
  let next = 0;
  for (let start = 0, end = 0; start < partitions.length; start = ++end) {
    while (partitions[end] === UNKNOWN) end++;
    const below = partitions[start - 1] ?? UNKNOWN;
    const above = partitions[end] ?? Number.POSITIVE_INFINITY;
    const between: number[] = [];
    for (; next < lost.length && (lost[next] as number) < above; next++) {
      if ((lost[next] as number) > below) between.push(lost[next] as number);
    }
    if (between.length === end - start) partitions.set(between, start);
    else if (above - below - 1 === end - start) {
      for (let index = start; index < end; index++) partitions[index] = below + 1 + index - start;
    }
  }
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
    const { index, partition } = this.log.tasks;
    const earlier = stage.isResult ? undefined : this.stageOfRdd.get(stage.rdd);
    if (earlier && first.tasks < (earlier.partitions ?? 0) && first.sawSubmission) {
      stage.partitions = earlier.partitions as number;
      this.history.inherit(stage, earlier);
      return false;
    }
    const inPlace =
      first.rows.every((row) => partition[row] === UNKNOWN || partition[row] === index[row]) &&
      (first.firstPartitions ?? []).every((stated, position) => stated === position);
    if (!inPlace || (first.sawSubmission && first.tasks < (stage.partitions ?? 0))) return false;
    stage.partitions = Math.max(stage.partitions ?? 0, first.tasks);
    return true;
  }

  /** The partitions without an output, and the lost outputs among them, if the doubtful drops are believed. */
  private survey(stage: Stage, doubt: Doubt): { missing: number[]; lost: Map<number, OutputLoss> } {
    const winners = this.history.winnersOf(stage);
    // A job may ask for only some partitions of its result stage.
    const asked =
      stage.isResult && stage.attempts[0]?.number === 0 ? stage.attempts[0].partitions : undefined;
    const count = asked?.length ?? Math.max(stage.partitions ?? 0, winners.length);
    const recordStart = this.recordStarts.get(stage) as number;
    const missing: number[] = [];
    const lost = new Map<number, OutputLoss>();
    for (let position = 0; position < count; position++) {
      const partition = asked?.[position] ?? position;
      const row = winners[partition];
      const loss = row === undefined ? undefined : this.history.lossOf(row, doubt);
      if (row === undefined || loss) missing.push(partition);
      if (loss && (this.log.tasks.endSeq[row as number] as number) > recordStart) lost.set(partition, loss);
    }
    return { missing, lost };
  }

  /** An index is a position in the sorted list of the partitions that were missing at submission. */
  private rebuild(attempt: Attempt): void {
    const stated = statedPartitions(this.log, attempt);
    const agrees = (partition: number, index: number): boolean =>
      stated[index] === UNKNOWN || stated[index] === partition;
    for (const doubt of DOUBTS) {
      const { missing, lost } = this.survey(attempt.stage, doubt);
      if (missing.length !== attempt.tasks || !missing.every(agrees)) continue;
      attempt.partitions = Int32Array.from(missing);
      attempt.lost = lost;
      return;
    }
    attempt.lost = this.survey(attempt.stage, "certain").lost;
    fillRuns(stated, [...attempt.lost.keys()]);
    attempt.partitions = stated;
  }
}

/** Works out each task's partition, which Spark 2 leaves out of its event log, and each retry's lost outputs. */
export function resolvePartitions(log: SparkLog): void {
  const resolver = new Resolver(log);
  const { history, latest } = resolver;
  const { tasks } = log;
  log.journal.walk({
    started(row) {
      if (tasks.partition[row] !== UNKNOWN) return;
      tasks.partition[row] = partitionOf(attemptOf(log, row), tasks.index[row] as number);
    },
    ended(row, seq) {
      const outcome = tasks.outcomeOf(row);
      if (outcome === "succeeded") history.succeeded(row, seq);
      if (outcome !== "fetchFailed") return;
      const attempt = attemptOf(log, row);
      history.fetchFailed(row, seq, latest.get(attempt.stage) === attempt);
    },
    happened(happening, seq) {
      history.happened(happening, seq);
      if (happening.type === "attemptSubmitted") resolver.submitted(happening.attempt);
      if (happening.type === "attemptEnded") resolver.ended(happening.attempt);
    },
  });
}
