import type { Task, TaskBatch } from "@stagelab/scheduler";
import { type Plan, stageOf } from "../api/plan.js";

/**
 * Keeps two runs of one partition from overlapping, since both might write one file. The scheduler launches a retry
 * while the earlier attempt's task is still running. Such a launch is held here, and goes back to the scheduler when
 * the earlier run has ended. The scheduler launches it again only if that run did not count.
 */
export class PartitionLocks {
  private readonly locked: Uint8Array[] = [];
  private held: Task[] = [];

  constructor(private readonly plan: Plan) {}

  /** Locks the batch's partitions, and takes out of it the rows whose partitions are locked already. */
  admit(batch: TaskBatch, executor: string): void {
    const { size, stage, attempt, partition, taskSet, copy } = batch;
    batch.size = 0;
    for (let row = 0; row < size; row++) {
      const locks = this.of(stage[row] as number);
      if (locks[partition[row] as number] === 1) {
        this.held.push(batch.task(row, executor));
        continue;
      }
      locks[partition[row] as number] = 1;
      const to = batch.size++;
      if (to === row) continue;
      for (const column of [stage, attempt, partition, taskSet, copy]) column[to] = column[row] as number;
    }
  }

  unlock(tasks: readonly Task[]): void {
    for (const { stage, partition } of tasks) this.of(stage)[partition] = 0;
  }

  unlockBatch({ size, stage, partition }: TaskBatch): void {
    for (let row = 0; row < size; row++) this.of(stage[row] as number)[partition[row] as number] = 0;
  }

  /** The held launches whose partitions are free again. */
  takeUnlocked(): Task[] {
    return this.take(({ stage, partition }) => this.of(stage)[partition] === 0);
  }

  takeHeldFor(executor: string): Task[] {
    return this.take((task) => task.executor === executor);
  }

  private take(isWanted: (task: Task) => boolean): Task[] {
    const taken = this.held.filter(isWanted);
    if (taken.length > 0) this.held = this.held.filter((task) => !isWanted(task));
    return taken;
  }

  private of(stage: number): Uint8Array {
    this.locked[stage] ??= new Uint8Array(stageOf(this.plan, stage).definition.partitions);
    return this.locked[stage];
  }
}
