import { UNKNOWN } from "./task-table.js";

interface Run {
  readonly index: number;
  readonly partition: number;
  length: number;
}

/** The partition of each index of a task set, where known. Runs keep a stage that only declares its size cheap. */
export class PartitionList {
  readonly runs: Run[] = [];
  /** How many indexes are known. */
  size = 0;

  /** Indexes are added in ascending order. */
  add(index: number, partition: number, length = 1): void {
    if (length <= 0) return;
    const last = this.runs.at(-1);
    if (last && last.index + last.length === index && last.partition + last.length === partition)
      last.length += length;
    else this.runs.push({ index, partition, length });
    this.size += length;
  }

  partitionAt(index: number): number {
    return this.translate(index, "index", "partition");
  }

  /** Partitions ascend with indexes in every task set that Spark makes for missing partitions. */
  indexOf(partition: number): number {
    return this.translate(partition, "partition", "index");
  }

  private translate(value: number, from: "index" | "partition", to: "index" | "partition"): number {
    const run = this.runs[firstWhere(this.runs, (each) => each[from] > value) - 1];
    return run && value < run[from] + run.length ? run[to] + value - run[from] : UNKNOWN;
  }
}

/** Binary search: the position of the first item that passes, in a list where all that pass come last. */
export function firstWhere<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}
