import { type FinishedPartitions, patched, withScheduling } from "@stagelab/variants";

/** The obvious fix: forget a finished partition when its executor is lost. It is not enough. */
class ClearOnLoss implements FinishedPartitions {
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
}

// Everything else is patched, so whatever breaks is this fix's doing.
export default withScheduling(patched, {
  finishedPartitions: () => new ClearOnLoss(),
  preMarking: "beforeJoiningPool",
});
