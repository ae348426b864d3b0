import type { FinishedPartitions } from "../seams/placement.js";
import type { Context } from "../shared/context.js";
import { EMPTY } from "../shared/small-set.js";
import type { DagInbox, SubmittedStage } from "./messages.js";
import type { Pool } from "./pool.js";
import type { TaskSet, TaskSetOwner } from "./task-set.js";

/** The task scheduler's state for one stage: the task sets of its attempts, and its record of finished partitions. */
export class StageTasks implements TaskSetOwner {
  /** Always replaced, never changed in place, because a task set can remove itself during a loop over this array. */
  sets: readonly TaskSet[] = EMPTY;
  record: FinishedPartitions | undefined = undefined;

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
    const joinPool = (): void => {
      if (this.sets.length > 0) policy.retireTaskSets(this.sets);
      this.sets = this.sets.length === 0 ? [set] : [...this.sets, set];
      this.pool.add(set);
    };
    if (record) policy.preMarking(set, record, joinPool);
    else joinPool();
  }

  remove(set: TaskSet): void {
    if (!this.sets.includes(set)) return;
    this.sets = this.sets.length === 1 ? EMPTY : this.sets.filter((other) => other !== set);
    set.makeZombie();
    this.pool.remove(set);
    this.context.observer?.({ type: "taskSetRemoved", stage: set.stage.id, attempt: set.attempt });
  }

  hasPendingTasks(set: TaskSet): void {
    this.pool.hasPendingTasks(set);
  }

  partitionSucceeded(origin: TaskSet, partition: number, executor: number): void {
    this.record?.add(partition, executor);
    if (this.sets.length > 1 || this.sets[0] !== origin) this.tellOthers(origin, partition);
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
}
