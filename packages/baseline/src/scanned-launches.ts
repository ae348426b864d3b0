import type { CopyFinder, Launches } from "@stagelab/scheduler";

/** Spark's `executorLost` (SPARK-56235): every launch of the task set is looked at, for each executor that is lost. */
export class ScannedLaunches implements CopyFinder {
  constructor(private readonly launches: Launches) {}

  copiesOn(executor: number): number[] {
    const { launches } = this;
    const found: number[] = [];
    for (let copy = 0; copy < launches.size; copy++)
      if (launches.executorOf(copy) === executor) found.push(copy);
    return found;
  }
}
