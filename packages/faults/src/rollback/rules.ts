// Spark's rules for a stage that declares itself indeterminate, in the order in which Spark gained them.
import { type DagPort, SchedulerCrash, type StageView } from "@stagelab/scheduler";
import type { RollbackRule } from "./rule-list.js";
import {
  abortIfResultsAreIn,
  cannotRollBack,
  countsAsIndeterminate,
  hasFinishedTasks,
  isIndeterminateRetry,
  isOldIndeterminate,
  needsFullRerun,
  refuseResult,
  succeedingStages,
} from "./stages.js";

function abortIfTasksFinishedFrom(first: StageView, dag: DagPort): void {
  for (const stage of [first, ...succeedingStages(first)]) {
    if (!stage.isGone && hasFinishedTasks(stage)) dag.abort(stage, cannotRollBack(stage));
  }
}

/** A fetch failure from an indeterminate stage aborts the job if the reader or a stage below it has a finished task. */
export const abortIfReaderFinishedTask: RollbackRule = (dag) => ({
  fetchFailed({ stage, mapStage, isFirst, exhausted }) {
    if (!exhausted && isFirst && mapStage.indeterminate) abortIfTasksFinishedFrom(stage, dag);
  },
});

/** A fetch failure from an indeterminate stage aborts the job if that stage or any downstream one has a finished task. */
export const abortIfAnyTaskFinished: RollbackRule = (dag) => ({
  fetchFailed({ mapStage, isFirst, exhausted }) {
    if (!exhausted && isFirst && mapStage.indeterminate) abortIfTasksFinishedFrom(mapStage, dag);
  },
});

/** The first fetch failure from an indeterminate stage aborts every downstream job that already has a result. */
export const abortOnFetchFailure: RollbackRule = (dag) => ({
  fetchFailed({ mapStage, isFirst, exhausted }) {
    if (!exhausted && isFirst && countsAsIndeterminate(mapStage, dag))
      abortIfResultsAreIn(succeedingStages(mapStage), dag);
  },
});

/** When an indeterminate map stage is submitted with any output missing, it drops the rest and runs in full. */
export const rerunWholeStage: RollbackRule = (dag) => ({
  beforeAttempt(stage) {
    if (needsFullRerun(stage, dag)) dag.unregisterOutputs(stage.id);
  },
});

/** Once an indeterminate map stage has a new attempt, the outputs of its earlier attempts are ignored. */
export const ignoreOldOutputs: RollbackRule = () => ({
  judgeOutput: (attempt) => (isOldIndeterminate(attempt) ? "ignore" : undefined),
});

/** The new attempt of an indeterminate stage runs every task, even one that an earlier attempt goes on to finish. */
export const ignoreOldSuccesses: RollbackRule = () => ({
  standsInForRetry: (attempt) => !isOldIndeterminate(attempt),
});

/** Resubmitting an indeterminate map stage aborts every downstream job that has a result by then. */
export const abortOnResubmit: RollbackRule = (dag) => ({
  beforeAttempt(stage) {
    if (isIndeterminateRetry(stage, dag)) abortIfResultsAreIn(succeedingStages(stage), dag);
  },
});

/** `submitStage` chose the stage's oldest job before the other rules ran. If one has aborted that job, Spark crashes. */
export const lookUpChosenJob: RollbackRule = () => ({
  beforeAttempt(stage, job) {
    if (stage.oldestJob === job) return;
    throw new SchedulerCrash(
      `stage ${stage.id} was being submitted for job ${job.id}, which was aborted meanwhile`,
      "NoSuchElementException",
      "DAGScheduler.submitMissingTasks",
    );
  },
});

/** Once a result stage with indeterminate input has a new attempt, a result from an earlier one aborts the job. */
export const refuseOldResults: RollbackRule = (dag) => ({
  admitsResult: (attempt, partition) =>
    isOldIndeterminate(attempt) ? refuseResult(attempt, partition, dag) : undefined,
});
