import type { Context } from "./context.js";
import { SchedulerCrash } from "./errors.js";
import type { Executor } from "./executors.js";
import type { Pool } from "./pool.js";
import type { FinishedPartitions } from "./seams.js";
import type { Stage } from "./stage.js";
import type { TaskSet } from "./task-set.js";

/** The task scheduler's state for one stage: its attempts, and what they tell each other. */
export class StageTasks {
  sets: TaskSet[] = [];
  record: FinishedPartitions | undefined = undefined;

  constructor(
    private readonly context: Context,
    readonly pool: Pool,
    readonly stage: Stage,
  ) {}

  add(set: TaskSet): void {
    const { policy } = this.context;
    const { record } = this;
    this.record ??= policy.finishedPartitions?.(this.stage.spec.partitions);
    if (record && policy.preMarking === "beforeJoiningPool") this.preMark(set, record);
    for (const older of this.sets) older.isZombie = true;
    this.sets.push(set);
    this.pool.add(set);
    if (record && policy.preMarking === "afterJoiningPool") this.preMark(set, record);
  }

  remove(set: TaskSet): void {
    if (!set.inPool) {
      throw new SchedulerCrash(
        `every task of stage ${set.stage.id}.${set.attempt} was marked as finished while its task set was being ` +
          "created, so the task set tried to leave a pool that it had not joined",
        "NullPointerException",
        "TaskSchedulerImpl.taskSetFinished",
      );
    }
    if (!this.sets.includes(set)) return;
    // A new array, since a loop over the old one may be under way.
    this.sets = this.sets.filter((other) => other !== set);
    this.pool.remove(set);
    this.context.observer?.({ type: "taskSetRemoved", stage: set.stage.id, attempt: set.attempt });
  }

  partitionSucceeded(origin: TaskSet, partition: number, executor: Executor): void {
    this.record?.add(partition, executor.index);
    if (this.sets.length > 1 || this.sets[0] !== origin) this.crossMark(origin, partition);
  }

  private crossMark(origin: TaskSet, partition: number): void {
    if (this.context.policy.crossMarking !== "immediate") return;
    for (const set of this.sets) if (set !== origin) set.mark(partition, "otherAttempt");
  }

  liveSetCompleted(): void {
    this.record = undefined;
  }

  private preMark(set: TaskSet, record: FinishedPartitions): void {
    for (const partition of set.partitions) if (record.has(partition)) set.mark(partition, "record");
  }
}
