import type { OfferBatch, TaskBatch } from "../api/batches.js";
import { Locality } from "../seams/speculation.js";
import type { TaskCopies } from "../seams/task-results.js";
import type { Context } from "../shared/context.js";
import type { CopyTable } from "./copy-table.js";
import { DelayScheduling } from "./delay-scheduling.js";
import type { Attempt, SubmittedStage } from "./messages.js";
import { PendingTasks } from "./pending-tasks.js";
import type { Round } from "./round.js";
import { Speculation } from "./speculation.js";

/** Chooses which of one task set's tasks an offer launches. */
export class Launcher {
  /** False until a task is requeued or speculated. Until then, a success need not look for other copies to kill. */
  mayHaveTwins = false;
  readonly speculation: Speculation | undefined;
  private readonly pending: PendingTasks;
  private delay: DelayScheduling | undefined;

  constructor(
    private readonly context: Context,
    private readonly set: Attempt & {
      readonly stage: SubmittedStage;
      readonly stageId: number;
      abortForOffer(): void;
    },
    private readonly copies: CopyTable,
    private readonly counts: TaskCopies,
    finished: Uint8Array,
  ) {
    const canLaunch = (task: number): boolean => finished[task] === 0 && counts.isIdle(task);
    const pending = new PendingTasks(context, set.stage.preferredLocations, set.partitions, canLaunch);
    this.pending = pending;
    this.delay =
      context.readsClock || context.barrierStages > 0 ? new DelayScheduling(context, pending) : undefined;
    this.speculation =
      context.settings.speculation && !set.stage.barrier
        ? new Speculation(context, copies, counts, pending, finished)
        : undefined;
  }

  /** Spark's pool skips a task set whose pending lists are empty. As in Spark, a stale entry makes a list non-empty. */
  get isSchedulable(): boolean {
    return this.pending.hasEntries("all") || this.speculation?.queue.hasEntries === true;
  }

  requeue(task: number): void {
    this.mayHaveTwins = true;
    this.pending.add(task);
  }

  executorsChanged(): void {
    this.delay?.executorsChanged();
  }

  /** With no locality wait, speculation or barrier: gives each core the most local task. Offers remain only if tasks run out. */
  useOffers(offers: OfferBatch, launched: TaskBatch): void {
    const first = launched.size;
    while (this.takeTasks(offers, launched)) launched.grow();
    this.launch(launched, first, false);
  }

  offerRound(round: Round): void {
    if (!this.isSchedulable) return;
    if (this.set.stage.barrier) this.offerToBarrier(round);
    else
      this.place(round, this.pending.canLaunch, (task, row, speculative) =>
        this.launchOne(round, task, row, speculative),
      );
  }

  /** Reserves a core for each task, and launches them only if every one has got one. */
  private offerToBarrier(round: Round): void {
    const { pending, set } = this;
    const { policy } = this.context;
    if (policy.barrierSlots(round) < set.partitions.length) return;
    const rows = new Map<number, number>();
    this.place(
      round,
      (task) => pending.canLaunch(task) && !rows.has(task),
      (task, row) => rows.set(task, row),
    );
    const reserved = [...rows].sort(([a], [b]) => a - b);
    const launchAll = (): void => {
      for (const [task, row] of reserved) this.launchOne(round, task, row, false);
    };
    if (reserved.length === set.partitions.length) launchAll();
    else if (reserved.length > 0) {
      policy.partialBarrierOffer({
        putBack() {
          for (const [task, row] of reserved) {
            round.returnCore(row);
            pending.add(task);
          }
        },
        abort: () => set.abortForOffer(),
        failRound() {
          launchAll();
          round.fail();
        },
      });
    }
  }

  /**
   * Follows `TaskSchedulerImpl.resourceOffers`. At each locality level in turn, it goes round the executors and gives each
   * one task, until none takes another. It prefers a pending task to a speculative copy.
   */
  private place(
    round: Round,
    canTake: (task: number) => boolean,
    use: (task: number, row: number, speculative: boolean) => void,
  ): void {
    const { pending, speculation, context } = this;
    this.delay ??= new DelayScheduling(context, pending);
    const { delay } = this;
    const { executor: numbers, cores } = round.offers;
    const leftAtFirst = round.left;
    let mostLocal: Locality = Locality.any;
    let declined = false;
    for (const level of delay.levels) {
      for (let leftBefore = -1; round.left !== leftBefore && round.left > 0; ) {
        leftBefore = round.left;
        for (let row = round.last; row >= round.first; row--) {
          if (cores[row] === 0) continue;
          const executor = context.executors.at(numbers[row] as number);
          const allowed =
            level === Locality.noPreference ? level : (Math.min(level, delay.allowedLevel()) as Locality);
          const regular = pending.takeWithin(executor, allowed, canTake);
          const placed = regular ?? speculation?.queue.take(executor, allowed);
          declined ||= !placed && level === Locality.any && this.isSchedulable;
          if (!placed) continue;
          if (placed.locality < mostLocal) mostLocal = placed.locality;
          round.takeCore(row);
          use(placed.task, row, !regular);
        }
      }
    }
    if (declined) delay.declined();
    else if (round.left < leftAtFirst) delay.accepted(mostLocal, round.allFree);
  }

  private launchOne({ offers, launched }: Round, task: number, offer: number, speculative: boolean): void {
    const row = launched.add(this.set.id, 0);
    this.counts.launched(task);
    launched.partition[row] = task;
    launched.executor[row] = offers.executor[offer] as number;
    this.launch(launched, row, speculative);
    this.speculation?.launched(launched.copy[row] as number);
    if (speculative) this.mayHaveTwins = true;
  }

  /**
   * Writes a task index to the `partition` column for each core. Returns true if it stopped because `launched` is full.
   * V8 repeats its type and bounds checks in a loop that calls policies, so `launch` fills the other columns
   * afterwards.
   */
  private takeTasks(offers: OfferBatch, launched: TaskBatch): boolean {
    const { pending, counts } = this;
    const { executors } = this.context;
    const { executor: numbers, cores } = offers;
    const { partition: tasks, executor: places } = launched;
    const room = tasks.length;
    let row = launched.size;
    let offer = offers.size - 1;
    while (offer >= 0 && row < room) {
      const number = numbers[offer] as number;
      const free = cores[offer] as number;
      const executor = executors.at(number);
      if (executor.takesTasks === true && free > 0) {
        const task = pending.take(executor);
        if (task === undefined) break;
        counts.launched(task);
        tasks[row] = task;
        places[row++] = number;
        if (free > 1) cores[offer++] = free - 1;
      }
      offer--;
    }
    offers.size = offer + 1;
    launched.size = row;
    return offer >= 0 && row === room;
  }

  /** Records a copy for each row from `first` on, turns its task index into a partition, and fills its other columns. */
  private launch(launched: TaskBatch, first: number, speculative: boolean): void {
    const { partitions, stage } = this.set;
    const { partition: tasks, size } = launched;
    this.copies.addAll(launched, first, speculative);
    // In an attempt that has all of its stage's partitions, a task's index is its partition.
    if (partitions.length < stage.partitions) {
      for (let row = first; row < size; row++) tasks[row] = partitions[tasks[row] as number] as number;
    }
    launched.label(first, this.set, speculative);
  }
}
