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
  /** Until a task is put back or copied, a success has no other copy to stop. */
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

  /** Spark's pool passes over a task set whose lists are empty. Stale entries count. */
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

  /** With no waits, each core takes the most local task there is. Any offer that is left means that there are none. */
  useOffers(offers: OfferBatch, launched: TaskBatch): void {
    const first = launched.size;
    while (this.takeTasks(offers, launched)) launched.grow();
    this.launch(launched, first, false);
  }

  /**
   * `TaskSchedulerImpl.resourceOffers`: each level in turn, and at each a pending task before a straggler's copy.
   * Returns the cores that it declined.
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
   * Puts tasks in the `partition` column, and returns whether it stopped for lack of room.
   * V8 repeats every check in a loop that calls policies, so all else is left to loops of its own.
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

  /** Makes a copy of each task from that row on, and completes its row. */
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
