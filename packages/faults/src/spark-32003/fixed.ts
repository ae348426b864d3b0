import type { LostFiles } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** Spark's `shuffleFileLostEpoch`: the loss of an executor's files is tracked separately from the executor's loss. */
class FileLossEpochs implements LostFiles {
  private readonly epochs: number[] = [];

  isNews(executor: number, epoch: number): boolean {
    if ((this.epochs[executor] as number) >= epoch) return false;
    this.epochs[executor] = epoch;
    return true;
  }

  executorAdded(executor: number): void {
    this.epochs[executor] = -1;
  }
}

export const fixed = replace({ lostFiles: () => new FileLossEpochs() });
