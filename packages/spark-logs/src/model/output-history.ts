import type { Happening } from "./journal.js";
import { isEnabled } from "./settings.js";
import {
  type Attempt,
  attemptOf,
  executorAt,
  type OutputLoss,
  type SparkLog,
  type Stage,
} from "./spark-log.js";
import { UNKNOWN } from "./task-table.js";

/**
 * How sure it is that an event dropped an executor's outputs. That depends on settings and releases which a
 * log may not reveal, so a doubtful drop is believed only when a retry's number of tasks calls for it.
 */
export const DOUBTS = ["certain", "executorRemoved", "executorBlamed", "hostBlamed"] as const;
export type Doubt = (typeof DOUBTS)[number];

type Drop = OutputLoss & { readonly doubt: number };

/** Follows Spark's map output tracker through the journal. A drop is noted once, not once per output. */
export class OutputHistory {
  /** For each stage, the row of each partition's last success. */
  private readonly winners = new Map<Stage, number[]>();
  private readonly executorDrops = new Map<number, Drop[]>();
  private readonly hostDrops = new Map<string | undefined, Drop[]>();
  private readonly singleLosses = new Map<number, OutputLoss>();
  private readonly failedEpochs = new Map<number, number>();
  private readonly attemptEpochs: number[] = [];
  private epoch = 0;
  /** A driver log says when outputs are dropped. For an event log it has to be worked out. */
  private readonly inferring: boolean;
  private readonly shuffleService: boolean;

  constructor(private readonly log: SparkLog) {
    this.inferring = log.source === "event-log";
    this.shuffleService = isEnabled(log, "spark.shuffle.service.enabled");
  }

  winnersOf(stage: Stage): number[] {
    const winners = this.winners.get(stage) ?? [];
    this.winners.set(stage, winners);
    return winners;
  }

  inherit(stage: Stage, earlier: Stage): void {
    this.winners.set(stage, this.winnersOf(earlier).slice());
  }

  /** Why the output of a task that succeeded no longer counts, if it does not. */
  lossOf(row: number, doubt: Doubt): OutputLoss | undefined {
    if (attemptOf(this.log, row).stage.isResult) return undefined;
    const executor = this.log.tasks.executor[row] as number;
    const since = this.log.tasks.endSeq[row] as number;
    const level = DOUBTS.indexOf(doubt);
    const applies = (drop: Drop): boolean => drop.seq > since && drop.doubt <= level;
    const loss = this.singleLosses.get(row) ?? this.executorDrops.get(executor)?.find(applies);
    if (loss) return loss;
    const withHost = this.hostDrops.get(executorAt(this.log, executor).host)?.find(applies);
    return withHost && { ...withHost, executor };
  }

  succeeded(row: number, seq: number): void {
    const { tasks } = this.log;
    const partition = tasks.partition[row] as number;
    if (partition === UNKNOWN) return;
    const attempt = attemptOf(this.log, row);
    const winners = this.winnersOf(attempt.stage);
    const executor = tasks.executor[row] as number;
    if (this.inferring && !this.isNews(executor, attempt)) {
      const earlier = winners[partition];
      if (earlier !== undefined && !this.lossOf(earlier, "certain")) return;
      this.singleLosses.set(row, { cause: "bogus", executor, seq, time: tasks.end[row] as number });
    }
    winners[partition] = row;
  }

  fetchFailed(row: number, seq: number, isLatest: boolean): void {
    const { log } = this;
    const failure = log.failures.get(row);
    if (failure?.kind !== "fetchFailed") return;
    const attempt = attemptOf(log, row);
    const { blamed: executor, mapPartition } = failure;
    const holderOf = (stage: Stage): number | undefined =>
      log.tasks.executor[this.winnersOf(stage)[mapPartition] ?? UNKNOWN];
    // A failure names a shuffle, and no log says which stage wrote that.
    const { parents } = attempt.stage;
    failure.mapStage ??= parents.find((parent) => holderOf(parent) === executor) ?? parents[0];
    if (!isLatest || executor === UNKNOWN) return;

    const loss = { cause: "fetchFailure", executor, seq, time: log.tasks.end[row] as number } as const;
    if (failure.mapStage && holderOf(failure.mapStage) === executor) {
      const output = this.winnersOf(failure.mapStage)[mapPartition] as number;
      if (!this.lossOf(output, "certain")) this.singleLosses.set(output, loss);
    }
    this.epoch++;
    const certain = this.inferring && this.isNews(executor, attempt);
    if (certain) this.failedEpochs.set(executor, this.attemptEpochs[attempt.position] as number);
    const wholeHost =
      this.shuffleService && isEnabled(log, "spark.files.fetchFailure.unRegisterOutputOnHost");
    addDrop(this.executorDrops, executor, loss, certain ? "certain" : "executorBlamed");
    addDrop(
      this.hostDrops,
      executorAt(log, executor).host,
      loss,
      certain && wholeHost ? "certain" : "hostBlamed",
    );
  }

  happened(happening: Happening, seq: number): void {
    switch (happening.type) {
      case "attemptSubmitted":
        this.attemptEpochs[happening.attempt.position] = this.epoch;
        break;
      case "attemptEnded":
        if (happening.attempt.end?.how === "finished") this.epoch++;
        break;
      case "executorRemoved": {
        const { executor, time } = happening;
        const certain = this.inferring && !this.shuffleService;
        const loss = { cause: "executorLost", executor, seq, time } as const;
        addDrop(this.executorDrops, executor, loss, certain ? "certain" : "executorRemoved");
        // Its worker may have gone too, which no event tells.
        addDrop(
          this.hostDrops,
          executorAt(this.log, executor).host,
          { ...loss, cause: "hostLost" },
          "hostBlamed",
        );
        this.failedEpochs.set(executor, this.epoch++);
        break;
      }
      case "filesLost": {
        const { executor, time } = happening;
        const removed = (executorAt(this.log, executor).removal?.seq ?? seq) < seq;
        const blamed = this.executorDrops.get(executor)?.at(-1)?.cause === "fetchFailure";
        const cause = blamed && !removed ? "fetchFailure" : "executorLost";
        addDrop(this.executorDrops, executor, { cause, executor, seq, time }, "certain");
        break;
      }
      case "hostFilesLost":
        addDrop(
          this.hostDrops,
          happening.host,
          { cause: "hostLost", executor: UNKNOWN, seq, time: happening.time },
          "certain",
        );
        break;
      case "bogusSuccess": {
        const row = this.winnersOf(happening.stage)[happening.partition];
        if (row === undefined) break;
        const executor = this.log.tasks.executor[row] as number;
        this.singleLosses.set(row, { cause: "bogus", executor, seq, time: happening.time });
      }
    }
  }

  /** Whether the attempt began after the executor last failed. */
  private isNews(executor: number, attempt: Attempt): boolean {
    return (this.failedEpochs.get(executor) ?? UNKNOWN) < (this.attemptEpochs[attempt.position] as number);
  }
}

function addDrop<Key>(drops: Map<Key, Drop[]>, key: Key, loss: OutputLoss, doubt: Doubt): void {
  const list = drops.get(key) ?? [];
  const drop = { ...loss, doubt: DOUBTS.indexOf(doubt) };
  // One failure is reported by thousands of tasks at once. The latest doubtful report stands for them all.
  if (drop.doubt > 0 && list.at(-1)?.doubt === drop.doubt) list.pop();
  list.push(drop);
  drops.set(key, list);
}
