import type { DagPort, OutputVerdict, Rollback, TaskSetView } from "@stagelab/scheduler";
import { ChecksumMismatches } from "../checksum-straggler/buggy.js";
import {
  abortIfResultsAreIn,
  addRule,
  isOldIndeterminate,
  refuseResult,
  succeedingStages,
} from "../rollback-rules.js";
import { RolledBack } from "./rolled-back.js";

/** A mismatch rolls back every stage below at once. A result from an outdated attempt aborts its job. */
class RollbackOnMismatch implements Rollback {
  private readonly mismatches = new ChecksumMismatches();
  private readonly rolledBack: RolledBack;

  constructor(private readonly dag: DagPort) {
    this.rolledBack = new RolledBack(dag);
  }

  outputRegistered(attempt: TaskSetView, partition: number, checksum: number): void {
    if (!this.dag.settings.checksumRetry || !this.mismatches.register(attempt, partition, checksum)) return;
    const stages = succeedingStages(attempt.stage);
    abortIfResultsAreIn(stages, this.dag);
    if (stages.some(({ isGone }) => !isGone)) this.rolledBack.add(stages);
  }

  standsInForRetry(attempt: TaskSetView): boolean {
    return !this.isOutdated(attempt);
  }

  judgeOutput(attempt: TaskSetView): OutputVerdict {
    return this.isOutdated(attempt) ? "ignore" : "register";
  }

  admitsResult(attempt: TaskSetView, partition: number): boolean {
    return !this.isOutdated(attempt) || refuseResult(attempt, partition, this.dag);
  }

  released(stage: number): void {
    this.mismatches.release(stage);
  }

  private isOutdated(attempt: TaskSetView): boolean {
    return this.dag.settings.checksumRetry ? this.rolledBack.has(attempt) : isOldIndeterminate(attempt);
  }
}

export const fixed = addRule((dag) => new RollbackOnMismatch(dag));
