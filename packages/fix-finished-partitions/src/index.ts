import type { Scheduling, Variant } from "@stagelab/scheduler";

/** The most partitions, and the most executors. */
const LIMIT = 2 ** 31 - 1;
const OUTPUT_LOST = -1;

function checkIndex(name: string, value: number, limit: number): void {
  if (value >>> 0 !== value || value >= limit) refuse(name, value, limit);
}

function refuse(name: string, value: unknown, limit: number): never {
  const rule = `${name} must be an integer from 0 and below ${limit}`;
  if (typeof value === "number") throw new RangeError(`${rule}, not ${value}`);
  throw new TypeError(`${rule}, not ${JSON.stringify(value)}`);
}

/** Records a partition as finished only while its output counts. Executors are integers from 0. */
export class CountingOutputs {
  /** The executor of the latest success plus one, so that zero means none; or `OUTPUT_LOST`. */
  private readonly holders: Int32Array;
  private lostExecutors: Set<number> | undefined = undefined;

  constructor(partitions: number) {
    checkIndex("partitions", partitions, LIMIT + 1);
    this.holders = new Int32Array(partitions);
  }

  add(partition: number, executor: number): void {
    checkIndex("partition", partition, this.holders.length);
    checkIndex("executor", executor, LIMIT);
    this.holders[partition] = executor + 1;
  }

  has(partition: number): boolean {
    checkIndex("partition", partition, this.holders.length);
    const holder = (this.holders[partition] as number) - 1;
    return holder >= 0 && !this.lostExecutors?.has(holder);
  }

  /** Also covers a success from that executor which is still on its way. */
  executorLost(executor: number): void {
    checkIndex("executor", executor, LIMIT);
    this.lostExecutors ??= new Set();
    this.lostExecutors.add(executor);
  }

  /** For a fetch failure, a lost host or a discarded success. A newer success elsewhere still counts. */
  outputLost(partition: number, executor: number): void {
    checkIndex("partition", partition, this.holders.length);
    checkIndex("executor", executor, LIMIT);
    if (this.holders[partition] === executor + 1) this.holders[partition] = OUTPUT_LOST;
  }

  /** The partitions that succeeded and must run again, in ascending order. It reads the whole record. */
  lostPartitions(): number[] {
    const lost: number[] = [];
    for (let partition = 0; partition < this.holders.length; partition++) {
      if (this.holders[partition] !== 0 && !this.has(partition)) lost.push(partition);
    }
    return lost;
  }
}

/** Even a true record can cover a whole task set, which must be in the pool before it can leave. */
export const markAfterJoiningPool: Scheduling["preMarking"] = (set, record, joinPool) => {
  joinPool();
  for (const partition of set.partitions) if (record.has(partition)) set.mark(partition, "record");
};

const finishedPartitions: Scheduling["finishedPartitions"] = (partitions) => new CountingOutputs(partitions);

export function fixFinishedPartitions(variant: Variant): Variant {
  return {
    ...variant,
    scheduling: { ...variant.scheduling, finishedPartitions, preMarking: markAfterJoiningPool },
  };
}
