import type { Variant } from "@stagelab/scheduler";

/** Records a partition as finished only while its output counts. Executors are integers from 0. */
export class CountingOutputs {
  /** The executor of the latest success plus one, so that zero means none. */
  private readonly holders: Int32Array;
  private lostExecutors: Set<number> | undefined = undefined;

  constructor(partitions: number) {
    this.holders = new Int32Array(partitions);
  }

  add(partition: number, executor: number): void {
    this.holders[partition] = executor + 1;
  }

  has(partition: number): boolean {
    const holder = (this.holders[partition] ?? 0) - 1;
    return holder >= 0 && !this.lostExecutors?.has(holder);
  }

  /** Also covers a success from that executor which is still on its way. */
  executorLost(executor: number): void {
    this.lostExecutors ??= new Set();
    this.lostExecutors.add(executor);
  }

  /** For a fetch failure, a lost host or a discarded success. A newer success elsewhere still counts. */
  outputLost(partition: number, executor: number): void {
    if (this.holders[partition] === executor + 1) this.holders[partition] = 0;
  }
}

export function fixFinishedPartitions(variant: Variant): Variant {
  return {
    ...variant,
    scheduling: {
      ...variant.scheduling,
      finishedPartitions: (partitions) => new CountingOutputs(partitions),
      // Even a true record can cover a whole task set, which must be in the pool before it can leave.
      preMarking: "afterJoiningPool",
    },
  };
}
