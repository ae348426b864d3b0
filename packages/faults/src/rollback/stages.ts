// Helpers that the rollback rules share.
import type { Aborted, DagPort, StageView, TaskSetView } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** Spark's rules assume that a success in one attempt does not at once mark the partition as finished in others. */
export const independentTaskSets = replace({ finishedPartitions: undefined, tellOtherAttempts() {} });

/** With checksum retry on, Spark compares checksums and ignores whether a stage declares itself indeterminate. */
export const countsAsIndeterminate = (stage: StageView, dag: DagPort): boolean =>
  stage.indeterminate && !dag.settings.checksumRetry;

export const needsFullRerun = (stage: StageView, dag: DagPort): boolean =>
  stage.isMapStage && !stage.isAvailable && countsAsIndeterminate(stage, dag);

/**
 * Our number for the attempt that Spark calls attempt 0. When a later job reruns a map stage, we continue its attempt
 * numbers. Spark creates a new stage and starts from 0, or from 1 if it was skipped (`increaseAttemptIdOnFirstSkip`).
 */
export const sparkAttemptZero = (stage: StageView): number => stage.firstAttempt - (stage.wasSkipped ? 1 : 0);

/** `Stage.getNextAttemptId > 0`. It is false for a stage that a later job has created again, whatever outputs it has. */
export const hasBeenSubmitted = (stage: StageView): boolean => stage.latestAttempt >= sparkAttemptZero(stage);

export const isIndeterminateRetry = (stage: StageView, dag: DagPort): boolean =>
  needsFullRerun(stage, dag) && hasBeenSubmitted(stage);

export const isOldIndeterminate = ({ stage, attempt }: TaskSetView): boolean =>
  stage.indeterminate && attempt < stage.latestAttempt;

export const hasFinishedTasks = (stage: StageView): boolean => stage.missingCount < stage.partitions;

export const cannotRollBack = ({ id }: StageView): Aborted => ({
  kind: "aborted",
  reason: "indeterminate",
  stage: id,
});

/** The stages of active jobs downstream of this one: `DAGScheduler.collectSucceedingStages`, less the stage itself. */
export function succeedingStages(stage: StageView): StageView[] {
  const found = new Set(stage.children);
  for (const each of found) for (const child of each.children) found.add(child);
  return [...found].sort((a, b) => a.id - b.id);
}

/** Aborts each result stage that already has a result. `DAGScheduler.filterAndAbortUnrollbackableStages`. */
export function abortIfResultsAreIn(stages: readonly StageView[], dag: DagPort): void {
  for (const stage of stages) {
    if (!stage.isMapStage && hasFinishedTasks(stage)) dag.abort(stage, cannotRollBack(stage));
  }
}

/** Refuses a result computed from stale input. Its task may have written data, so the job aborts and does not retry. */
export function refuseResult({ stage }: TaskSetView, partition: number, dag: DagPort): false {
  if (!stage.has(partition)) dag.abort(stage, cannotRollBack(stage));
  return false;
}
