// What the rollback rules ask about stages, and do to them.
import type { Aborted, DagPort, StageView, TaskSetView } from "@stagelab/scheduler";
import { replace } from "../patch.js";

export const AVOID_RANDOM_OUTPUT =
  "Checkpoint the random data to reliable storage before its shuffle, or derive the key from the row.";

/** Spark's rules need this: a success in one attempt does not at once mark the partition as finished in other attempts. */
export const independentTaskSets = replace({ finishedPartitions: undefined, tellOtherAttempts() {} });

/** With checksum retry on, Spark goes by checksums and not by what a stage declares. */
export const isDeclared = (stage: StageView, dag: DagPort): boolean =>
  stage.indeterminate && !dag.settings.checksumRetry;

export const lacksDeclaredOutput = (stage: StageView, dag: DagPort): boolean =>
  stage.isMapStage && !stage.isAvailable && isDeclared(stage, dag);

/**
 * The attempt that Spark numbers 0. It makes a new stage for a later job, and numbers from 0 again, or from 1 once the
 * stage has been skipped: `Stage.increaseAttemptIdOnFirstSkip`.
 */
export const attemptZero = (stage: StageView): number => stage.firstAttempt - (stage.wasSkipped ? 1 : 0);

export const isDeclaredRetry = (stage: StageView, dag: DagPort): boolean =>
  lacksDeclaredOutput(stage, dag) && stage.latestAttempt >= attemptZero(stage);

export const isOldIndeterminate = ({ stage, attempt }: TaskSetView): boolean =>
  stage.indeterminate && attempt < stage.latestAttempt;

export const hasFinishedTasks = (stage: StageView): boolean => stage.missingCount < stage.partitions;

export const cannotRollBack = ({ id }: StageView): Aborted => ({
  kind: "aborted",
  reason: "indeterminate",
  stage: id,
});

/** `DAGScheduler.collectSucceedingStages`, without the stage itself. It sees active jobs only. */
export function succeedingStages(stage: StageView): StageView[] {
  const found = new Set(stage.children);
  for (const each of found) for (const child of each.children) found.add(child);
  return [...found].sort((a, b) => a.id - b.id);
}

/** `DAGScheduler.filterAndAbortUnrollbackableStages`: a result cannot be taken back. */
export function abortIfResultsAreIn(stages: readonly StageView[], dag: DagPort): void {
  for (const stage of stages) {
    if (!stage.isMapStage && hasFinishedTasks(stage)) dag.abort(stage, cannotRollBack(stage));
  }
}

/** For a result that was computed from replaced input. Its task may have written something, so it is not run again. */
export function refuseResult({ stage }: TaskSetView, partition: number, dag: DagPort): false {
  if (!stage.has(partition)) dag.abort(stage, cannotRollBack(stage));
  return false;
}
