import type { MigratedFile } from "../seams/decommission.js";
import { ExecutorIndex } from "../shared/executor-index.js";

const ROW = 3;
// In place of an executor, for a row whose output is missing. A row that has never had one holds 0.
const LOST = -1;
const DISCARDED = -2;

export const runKey = (taskSet: number, copy: number): string => `${taskSet}.${copy}`;

/** Where one map stage's outputs are registered: one row for each map task, however many reducers there are. */
export class MapOutputs {
  available = 0;
  /** Kept here because outputs can outlive their stage: a later job that reruns it continues the attempt numbers. */
  attemptsBegun = 0;
  /** By `runKey`: the executor to which a file migrated before it was registered. */
  earlyMigrations: Map<string, number> | undefined = undefined;
  /** Three cells for each output: the executor's index plus one, the task set and the copy. The last two outlast its loss. */
  private readonly rows: Int32Array;
  private anyLost = false;
  /** By partition: the launch whose output a migration brought back. */
  private revived: Map<number, string> | undefined = undefined;
  /** Built at the first executor loss. It may list outputs that have since moved, and `unregister` skips those. */
  private byExecutor: ExecutorIndex | undefined = undefined;

  constructor(
    readonly stage: number,
    readonly partitions: number,
  ) {
    this.rows = new Int32Array(partitions * ROW);
  }

  /** The index of the executor that holds the output, or a negative number if the output is missing. */
  holderOf(partition: number): number {
    return (this.rows[partition * ROW] ?? 0) - 1;
  }

  runOf(partition: number): { taskSet: number; copy: number } {
    return {
      taskSet: this.rows[partition * ROW + 1] as number,
      copy: this.rows[partition * ROW + 2] as number,
    };
  }

  register(partition: number, executor: number, taskSet: number, copy: number): void {
    if ((this.rows[partition * ROW] as number) <= 0) this.available++;
    this.rows[partition * ROW] = executor + 1;
    this.rows[partition * ROW + 1] = taskSet;
    this.rows[partition * ROW + 2] = copy;
    this.byExecutor?.add(executor, partition);
  }

  /** Returns false, and changes nothing, if the output is not registered on that executor. */
  unregister(partition: number, executor: number): boolean {
    if (this.holderOf(partition) !== executor) return false;
    this.rows[partition * ROW] = LOST;
    this.anyLost = true;
    this.available--;
    return true;
  }

  /** Marks the missing outputs as cleared with their whole stage. */
  discardLost(): void {
    const { rows } = this;
    for (let cell = 0; this.anyLost && cell < rows.length; cell += ROW)
      if (rows[cell] === LOST) rows[cell] = DISCARDED;
    this.anyLost = false;
  }

  /** Undefined if the file is not the partition's latest output, and none is registered. */
  standingOf(partition: number, taskSet: number, copy: number): MigratedFile | undefined {
    const cell = this.rows[partition * ROW] ?? 0;
    const latest = this.runOf(partition);
    if (cell === 0 || latest.taskSet !== taskSet || latest.copy !== copy)
      return cell > 0 ? "replaced" : undefined;
    if (cell < 0) return cell === LOST ? "lost" : "discarded";
    return this.revived?.get(partition) === runKey(taskSet, copy) ? "revived" : "registered";
  }

  /** Registers the partition's latest output, missing or not, on that executor. */
  move(partition: number, executor: number): void {
    const { taskSet, copy } = this.runOf(partition);
    if (this.holderOf(partition) < 0)
      this.revived = (this.revived ?? new Map()).set(partition, runKey(taskSet, copy));
    this.register(partition, executor, taskSet, copy);
  }

  /** Returns the partitions that were registered there. */
  unregisterAllOn(executor: number): number[] {
    if (this.available === 0) return [];
    this.byExecutor ??= this.index();
    const registered = this.byExecutor.on(executor);
    this.byExecutor.clear(executor);
    return registered.filter((partition) => this.unregister(partition, executor));
  }

  private index(): ExecutorIndex {
    const index = new ExecutorIndex(this.partitions);
    for (let partition = 0; partition < this.partitions; partition++) {
      const holder = this.holderOf(partition);
      if (holder >= 0) index.add(holder, partition);
    }
    return index;
  }
}
