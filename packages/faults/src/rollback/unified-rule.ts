import type { DagPort, Rollback, StageView } from "@stagelab/scheduler";
import { ChecksumMismatches } from "./checksum-rules.js";
import { RolledBack } from "./rolled-back.js";
import type { RollbackRule } from "./rule-list.js";
import {
  cannotRollBack,
  countsAsIndeterminate,
  hasBeenSubmitted,
  hasFinishedTasks,
  needsFullRerun,
  refuseResult,
  succeedingStages,
} from "./stages.js";

/**
 * Spark 4.2's one rollback (SPARK-54956), which replaced all the earlier rules. It runs at a fetch failure from an
 * indeterminate stage, when that stage is resubmitted, and when a checksum changes. It passes over each map stage for
 * which `mayHaveRun` is false.
 */
function unifiedRollback(dag: DagPort, mayHaveRun: (stage: StageView) => boolean): Rollback {
  const mismatches = new ChecksumMismatches();
  const rolledBack = new RolledBack(dag);

  function rollBack(stages: readonly StageView[]): void {
    // A result task that is running may be writing its output, so that aborts the job too.
    for (const stage of stages) {
      if (!stage.isMapStage && (hasFinishedTasks(stage) || stage.running))
        dag.abort(stage, cannotRollBack(stage));
    }
    if (stages.every(({ isGone }) => isGone)) return;
    rolledBack.add(stages.filter((stage) => mayHaveRun(stage) && !rolledBack.hasLatestAttemptOf(stage)));
  }

  return {
    fetchFailed({ mapStage, isFirst, exhausted }) {
      if (!exhausted && isFirst && countsAsIndeterminate(mapStage, dag))
        rollBack([mapStage, ...succeedingStages(mapStage)]);
    },
    beforeAttempt(stage) {
      if (needsFullRerun(stage, dag) && mayHaveRun(stage)) rollBack([stage, ...succeedingStages(stage)]);
    },
    outputRegistered(attempt, partition, checksum) {
      if (dag.settings.checksumRetry && mismatches.callsForRollback(attempt, partition, checksum))
        rollBack(succeedingStages(attempt.stage));
    },
    standsInForRetry: (attempt) => !rolledBack.has(attempt),
    judgeOutput: (attempt) => (rolledBack.has(attempt) ? "ignore" : "register"),
    admitsResult: (attempt, partition) => !rolledBack.has(attempt) || refuseResult(attempt, partition, dag),
    released: (stage) => mismatches.checksums.delete(stage),
  };
}

export const rollBackSucceedingStages: RollbackRule = (dag) => unifiedRollback(dag, hasBeenSubmitted);

/** Also rolls back the outputs that a stage has from an earlier job. */
export const rollBackRecreatedStages: RollbackRule = (dag) => unifiedRollback(dag, () => true);
