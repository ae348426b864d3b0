import type { FinishedPartitions } from "@stagelab/scheduler";

/** Spark 2.4.1's record: a partition that has finished stays finished, whatever becomes of its output. */
export class EverFinished implements FinishedPartitions {
  private readonly finished: Uint8Array;

  constructor(partitions: number) {
    this.finished = new Uint8Array(partitions);
  }

  add(partition: number): void {
    this.finished[partition] = 1;
  }

  has(partition: number): boolean {
    return this.finished[partition] === 1;
  }
}
