import { ExecutorIndex } from "../shared/executor-index.js";

const ROW = 3;

/** Where one map stage's outputs are registered: one row for each map task, however many reducers there are. */
export class MapOutputs {
  available = 0;
  /** Kept here because outputs can outlive their stage: a later job that reruns it continues the attempt numbers. */
  attemptsBegun = 0;
  /** Three cells for each output: the executor's index plus one (so 0 means missing), the task set and the copy. */
  private readonly rows: Int32Array;
  /** Built at the first executor loss. It may list outputs that have since moved, and `unregister` skips those. */
  private byExecutor: ExecutorIndex | undefined = undefined;

  constructor(
    readonly stage: number,
    readonly partitions: number,
  ) {
    this.rows = new Int32Array(partitions * ROW);
  }

  /** The index of the executor that holds the output, or -1 if the output is missing. */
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

  /** Returns false, and changes nothing, if the output is not registered on that executor. */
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
