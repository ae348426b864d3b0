import type { OfferBatch, TaskBatch } from "../api/batches.js";
import type { Executors } from "../shared/executors.js";

/** One call of `TaskSchedulerImpl.resourceOffers`: the rows of a batch from `last` down to `first`. */
export class Round {
  readonly offered: number;
  left = 0;
  private readonly firstLaunch: number;

  constructor(
    executors: Executors,
    readonly offers: OfferBatch,
    readonly first: number,
    readonly last: number,
    readonly allFree: boolean,
    readonly launched: TaskBatch,
  ) {
    for (let row = first; row <= last; row++) {
      if (!executors.at(offers.executor[row] as number).takesTasks) offers.cores[row] = 0;
      this.left += offers.cores[row] as number;
    }
    this.offered = this.left;
    this.firstLaunch = launched.size;
  }

  takeCore(row: number): void {
    (this.offers.cores[row] as number)--;
    this.left--;
  }

  returnCore(row: number): void {
    (this.offers.cores[row] as number)++;
    this.left++;
  }

  /** Ends the round, and keeps its launches from the driver. */
  fail(): void {
    this.launched.size = this.firstLaunch;
    this.left = 0;
  }
}
