// Spark 4.1's rules for checksum retry. They do nothing unless that setting is on.
import type { StageView, TaskSetView } from "@stagelab/scheduler";
import { RolledBack } from "./rolled-back.js";
import type { RollbackRule } from "./rule-list.js";
import { abortIfResultsAreIn, refuseResult, sparkAttemptZero, succeedingStages } from "./stages.js";

/** Decides whether a changed checksum calls for a rollback. */
export class ChecksumMismatches {
  /** By stage and partition: the checksum of the latest output, even a lost one. */
  readonly checksums = new Map<number, Map<number, number>>();
  /** `Stage.maxChecksumMismatchedId`, for the stages that have had a mismatch. */
  readonly latestMismatch = new Map<StageView, number>();

  /** Spark rolls back at most once per attempt: never for attempt 0, nor for one older than the last mismatch. */
  callsForRollback({ stage, attempt }: TaskSetView, partition: number, checksum: number): boolean {
    const checksums = this.checksums.get(stage.id) ?? new Map<number, number>();
    const before = checksums.get(partition) ?? checksum;
    this.checksums.set(stage.id, checksums.set(partition, checksum));
    if (before === checksum) return false;
    const handled = this.latestMismatch.get(stage) ?? sparkAttemptZero(stage);
    this.latestMismatch.set(stage, Math.max(handled, attempt));
    return handled < attempt;
  }
}

/** After a mismatch, a child map stage reruns in full when it is next submitted. A finished child never is. */
export const restartOnSubmitAfterChecksum: RollbackRule = (dag) => {
  if (!dag.settings.checksumRetry) return {};
  const mismatches = new ChecksumMismatches();
  return {
    outputRegistered(attempt, partition, checksum) {
      if (mismatches.callsForRollback(attempt, partition, checksum))
        abortIfResultsAreIn(succeedingStages(attempt.stage), dag);
    },
    beforeAttempt(stage) {
      const inputChanged = stage.parents.some((parent) => mismatches.latestMismatch.has(parent));
      if (stage.isMapStage && !stage.isAvailable && inputChanged) dag.unregisterOutputs(stage.id);
    },
    released: (stage) => mismatches.checksums.delete(stage),
  };
};

/** A mismatch rolls back all downstream stages at once. A late result from a rolled-back attempt aborts its job. */
export const rollBackOnChecksum: RollbackRule = (dag) => {
  if (!dag.settings.checksumRetry) return {};
  const mismatches = new ChecksumMismatches();
  const rolledBack = new RolledBack(dag);
  return {
    outputRegistered(attempt, partition, checksum) {
      if (!mismatches.callsForRollback(attempt, partition, checksum)) return;
      const stages = succeedingStages(attempt.stage);
      abortIfResultsAreIn(stages, dag);
      if (stages.some(({ isGone }) => !isGone)) rolledBack.add(stages);
    },
    standsInForRetry: (attempt) => !rolledBack.has(attempt),
    judgeOutput: (attempt) => (rolledBack.has(attempt) ? "ignore" : "register"),
    admitsResult: (attempt, partition) => !rolledBack.has(attempt) || refuseResult(attempt, partition, dag),
    released: (stage) => mismatches.checksums.delete(stage),
  };
};
