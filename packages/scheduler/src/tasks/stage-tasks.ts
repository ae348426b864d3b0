import { SchedulerCrash } from "../api/errors.js";
import type { FinishedPartitions } from "../seams/placement.js";
import type { Context } from "../shared/context.js";
import { EMPTY } from "../shared/small-set.js";
import type { DagInbox, SubmittedStage } from "./messages.js";
import type { Pool } from "./pool.js";
import type { TaskSet, TaskSetOwner } from "./task-set.js";

/** The task scheduler's state for one stage: its attempts, and what they tell each other. */
export class StageTasks implements TaskSetOwner {
  /** Replaced and never changed, since a loop over it may be under way. */
  sets: readonly TaskSet[] = EMPTY;
  record: FinishedPartitions | undefined = undefined;
  private joining: TaskSet | undefined = undefined;

  constructor(
    private readonly context: Context,
    private readonly pool: Pool,
    readonly dag: DagInbox,
    readonly stage: SubmittedStage,
  ) {}

  add(set: TaskSet): void {
    const { policy } = this.context;
    const { record } = this;
    this.record ??= policy.finishedPartitions?.(this.stage.partitions);
    this.joining = set;
    if (record && policy.preMarking === "beforeJoiningPool") this.preMark(set, record);
    if (this.sets.length > 0) policy.retireTaskSets(this.sets);
    this.sets = this.sets.length === 0 ? [set] : [...this.sets, set];
    this.pool.add(set);
    this.joining = undefined;
    if (record && policy.preMarking === "afterJoiningPool") this.preMark(set, record);
  }

  remove(set: TaskSet): void {
    if (set === this.joining) {
      throw new SchedulerCrash(
        `every task of stage ${set.stage.id}.${set.attempt} was marked as finished while its task set was being ` +
          "created, so the task set tried to leave a pool that it had not joined",
        "NullPointerException",
        "TaskSchedulerImpl.taskSetFinished",
      );
    }
    if (!this.sets.includes(set)) return;
    this.sets = this.sets.length === 1 ? EMPTY : this.sets.filter((other) => other !== set);
    set.makeZombie();
    this.pool.remove(set);
    this.context.observer?.({ type: "taskSetRemoved", stage: set.stage.id, attempt: set.attempt });
  }

  hasPendingTasks(set: TaskSet): void {
    this.pool.hasPendingTasks(set);
  }

  isOnly(set: TaskSet): boolean {
    return this.sets.length === 1 && this.sets[0] === set;
  }

  partitionSucceeded(origin: TaskSet, partition: number, executor: number): void {
    this.record?.add(partition, executor);
    if (!this.isOnly(origin)) this.tellOthers(origin, partition);
  }

  liveSetCompleted(): void {
    this.record = undefined;
  }

  executorLost(executor: number): void {
    if (this.stage.isMapStage) this.record?.executorLost?.(executor);
  }

  outputLost(partition: number, executor: number): void {
    this.record?.outputLost?.(partition, executor);
  }

  private tellOthers(origin: TaskSet, partition: number): void {
    const others = this.sets.filter((set) => set !== origin);
    if (others.length > 0) this.context.policy.tellOtherAttempts(partition, others);
  }

  private preMark(set: TaskSet, record: FinishedPartitions): void {
    for (const partition of set.partitions) if (record.has(partition)) set.mark(partition, "record");
  }
}
