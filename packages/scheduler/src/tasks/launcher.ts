import type { OfferBatch, TaskBatch } from "../api/batches.js";
import { Locality } from "../seams/speculation.js";
import type { TaskCopies } from "../seams/task-results.js";
import type { Context } from "../shared/context.js";
import type { Executor } from "../shared/executors.js";
import type { CopyTable } from "./copy-table.js";
import { DelayScheduling } from "./delay-scheduling.js";
import type { Attempt, SubmittedStage } from "./messages.js";
import { PendingTasks } from "./pending-tasks.js";
import { Speculation } from "./speculation.js";

/** Chooses which of one task set's tasks an offer launches. */
export class Launcher {
  /** False until a task is requeued or speculated. Until then, a success need not look for other copies to kill. */
  mayHaveTwins = false;
  readonly speculation: Speculation | undefined;
  private readonly pending: PendingTasks;
  private readonly delay: DelayScheduling | undefined;

  constructor(
    private readonly context: Context,
    private readonly set: Attempt & { readonly stage: SubmittedStage },
    private readonly copies: CopyTable,
    private readonly counts: TaskCopies,
    finished: Uint8Array,
  ) {
    const canLaunch = (task: number): boolean => finished[task] === 0 && counts.isIdle(task);
    const pending = new PendingTasks(context, set.stage.preferredLocations, set.partitions, canLaunch);
    this.pending = pending;
    this.delay = context.readsClock ? new DelayScheduling(context, pending) : undefined;
    this.speculation = context.settings.speculation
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

  /** Without locality waits or speculation: gives each core the most local task. Offers remain only if tasks run out. */
  useOffers(offers: OfferBatch, launched: TaskBatch): void {
    const first = launched.size;
    while (this.takeTasks(offers, launched)) launched.grow();
    this.launch(launched, first, false);
  }

  /**
   * Follows `TaskSchedulerImpl.resourceOffers`: tries each locality level in turn, and at each level prefers a pending
   * task to a speculative copy. Returns the number of cores left unused.
   */
  offerByLevel(executor: Executor, cores: number, allFree: boolean, launched: TaskBatch): number {
    const { pending, speculation } = this;
    const delay = this.delay as DelayScheduling;
    if (!this.isSchedulable) return cores;
    let left = cores;
    let mostLocal: Locality = Locality.any;
    for (const level of delay.levels) {
      for (; left > 0; left--) {
        const allowed =
          level === Locality.noPreference ? level : (Math.min(level, delay.allowedLevel()) as Locality);
        const regular = pending.takeWithin(executor, allowed);
        const placed = regular ?? speculation?.queue.take(executor, allowed);
        if (!placed) break;
        if (placed.locality < mostLocal) mostLocal = placed.locality;
        const row = launched.add(this.set.id, 0);
        this.counts.launched(placed.task);
        launched.partition[row] = placed.task;
        launched.executor[row] = executor.index;
        this.launch(launched, row, !regular);
        speculation?.launched(launched.copy[row] as number);
        if (!regular) this.mayHaveTwins = true;
      }
    }
    if (left > 0 && this.isSchedulable) delay.declined();
    else if (left < cores) delay.accepted(mostLocal, allFree);
    return left;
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
      if (executor.alive === true && free > 0) {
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
