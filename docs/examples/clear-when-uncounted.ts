import { type FinishedPartitions, patched, withScheduling } from "@stagelab/variants";

/** The complete fix: a partition is recorded as finished only while its output counts. */
class ClearWhenUncounted implements FinishedPartitions {
  private readonly holders = new Map<number, number>();

  add(partition: number, executor: number): void {
    this.holders.set(partition, executor);
  }

  has(partition: number): boolean {
    return this.holders.has(partition);
  }

  executorLost(executor: number): void {
    for (const [partition, holder] of this.holders) if (holder === executor) this.holders.delete(partition);
  }

  outputLost(partition: number, executor: number): void {
    if (this.holders.get(partition) === executor) this.holders.delete(partition);
  }
}

export default withScheduling(patched, {
  finishedPartitions: () => new ClearWhenUncounted(),
  preMarking: "afterJoiningPool",
});
