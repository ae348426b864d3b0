import { ExecutorIndex } from "./executor-index.js";

/** Where one map stage's outputs are registered. A shuffle is this one table, never maps × reducers. */
export class MapOutputs {
  available = 0;
  /** Lives here so that a stage which a later job runs again goes on numbering its attempts. */
  nextAttempt = 0;
  /** Outlives its jobs. */
  kept = false;
  /** The holder's index plus one, so that a new table needs no filling. */
  private readonly holders: Int32Array;
  /** An entry whose output has since moved is dropped when it is read. */
  private byExecutor: ExecutorIndex | undefined = undefined;

  constructor(
    readonly stage: number,
    readonly partitions: number,
  ) {
    this.holders = new Int32Array(partitions);
  }

  /** An executor's index, or -1. */
  holderOf(partition: number): number {
    return (this.holders[partition] ?? 0) - 1;
  }

  register(partition: number, executor: number): void {
    if (this.holders[partition] === 0) this.available++;
    this.holders[partition] = executor + 1;
    this.byExecutor?.add(executor, partition);
  }

  /** Returns whether the output was registered there. */
  unregister(partition: number, executor: number): boolean {
    if (this.holderOf(partition) !== executor) return false;
    this.holders[partition] = 0;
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
    const index = new ExecutorIndex();
    for (let partition = 0; partition < this.partitions; partition++) {
      const holder = this.holderOf(partition);
      if (holder >= 0) index.add(holder, partition);
    }
    return index;
  }
}
