// Spark's rules for a stage that declares itself indeterminate, in the order in which Spark gained them.
import { SchedulerCrash } from "@stagelab/scheduler";
import type { RollbackRule } from "./rule-list.js";
import {
  abortIfResultsAreIn,
  cannotRollBack,
  hasFinishedTasks,
  isDeclared,
  isDeclaredRetry,
  isOldIndeterminate,
  lacksDeclaredOutput,
  refuseResult,
  succeedingStages,
} from "./stages.js";

/** An indeterminate stage may run again only while neither it nor any stage below it has a finished task. */
export const abortIfAnyTaskFinished: RollbackRule = (dag) => ({
  fetchFailed({ mapStage, isFirst, exhausted }) {
    if (exhausted || !isFirst || !mapStage.indeterminate) return;
    for (const stage of [mapStage, ...succeedingStages(mapStage)]) {
      if (!stage.isGone && hasFinishedTasks(stage)) dag.abort(stage, cannotRollBack(stage));
    }
  },
});

/** At the first fetch failure from an indeterminate stage, a job below it that already has a result is aborted. */
export const abortOnFetchFailure: RollbackRule = (dag) => ({
  fetchFailed({ mapStage, isFirst, exhausted }) {
    if (!exhausted && isFirst && isDeclared(mapStage, dag))
      abortIfResultsAreIn(succeedingStages(mapStage), dag);
  },
});

/** When an indeterminate map stage is submitted with any output missing, it drops the rest and runs in full. */
export const rerunWholeStage: RollbackRule = (dag) => ({
  beforeAttempt(stage) {
    if (lacksDeclaredOutput(stage, dag)) dag.unregisterOutputs(stage.id);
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

/** When an indeterminate map stage is resubmitted, a job below it that has a result by then is aborted. */
export const abortOnResubmit: RollbackRule = (dag) => ({
  beforeAttempt(stage) {
    if (isDeclaredRetry(stage, dag)) abortIfResultsAreIn(succeedingStages(stage), dag);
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

/** Once a result stage below an indeterminate stage has a new attempt, a result of an earlier attempt aborts the job. */
export const refuseOldResults: RollbackRule = (dag) => ({
  admitsResult: (attempt, partition) =>
    isOldIndeterminate(attempt) ? refuseResult(attempt, partition, dag) : undefined,
});
