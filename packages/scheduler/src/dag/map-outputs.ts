import type { ShuffleView } from "../inspect/views.js";
import { ExecutorIndex } from "../shared/executor-index.js";

const ROW = 3;

/** Where one map stage's outputs are registered. A shuffle is this one table, never maps × reducers. */
export class MapOutputs implements ShuffleView {
  available = 0;
  /** Counted here so that a stage which a later job runs again goes on numbering its attempts. */
  attemptsBegun = 0;
  /** For each output: its holder's index plus one, so that a new table needs no filling; its task set; its copy. */
  private readonly rows: Int32Array;
  /** An entry whose output has since moved is dropped when it is read. */
  private byExecutor: ExecutorIndex | undefined = undefined;

  constructor(
    readonly stage: number,
    readonly partitions: number,
    readonly parents: readonly number[],
  ) {
    this.rows = new Int32Array(partitions * ROW);
  }

  nextAttempt(): number {
    return this.attemptsBegun++;
  }

  /** An executor's index, or -1. */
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
    if (this.rows[partition * ROW] === 0) this.available++;
    this.rows[partition * ROW] = executor + 1;
    this.rows[partition * ROW + 1] = taskSet;
    this.rows[partition * ROW + 2] = copy;
    this.byExecutor?.add(executor, partition);
  }

  /** Returns whether the output was registered there. */
  unregister(partition: number, executor: number): boolean {
    if (this.holderOf(partition) !== executor) return false;
    this.rows[partition * ROW] = 0;
    this.available--;
    return true;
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
