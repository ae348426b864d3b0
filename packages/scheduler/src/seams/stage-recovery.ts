import type { Aborted } from "../api/events.js";
import type { Settings } from "../api/settings.js";
import type { StageView, TaskSetView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";

/** Counts one stage's consecutive attempts that ended in a fetch failure. */
export interface StageAttempts {
  readonly limit: number;
  /** Returns whether the limit is reached. */
  fail(attempt: number): boolean;
  reset(): void;
}

/** The latest attempt of `stage` could not read `mapStage`. The attempt has ended, and the output is unregistered. */
export interface FailedFetch {
  readonly stage: StageView;
  readonly mapStage: StageView;
  /** The stage was not yet waiting for the resubmit timer. */
  readonly isFirst: boolean;
  /** Present if the stage has used up its attempts. */
  readonly exhausted: Aborted | undefined;
}

/** How a job ended: with its last result, with the outputs of a map-stage job, or aborted or cancelled. */
export type JobEnding = "succeeded" | "mapStageFinished" | "failed";

/**
 * What becomes of a map task's success. `discard` treats it as possibly bogus: the stage stops waiting for the
 * partition, and registers nothing. `ignore` changes nothing at all.
 */
export type OutputVerdict = "register" | "discard" | "ignore";

/**
 * Keeps a job from mixing two runs of a task whose output varies. A scheduler has one.
 * If a hook is missing or returns undefined, the task's output is accepted. A checksum is 0 if the task gave none.
 * Make it a plain object, not an instance of a class, so that `{ ...rollback, hook }` keeps its other hooks.
 */
export interface Rollback {
  /** Follows the `fetchFailed` seam. */
  fetchFailed?(failure: FailedFetch): void;
  /** The stage is about to list the partitions of its next attempt. `job` was its oldest job when it was submitted. */
  beforeAttempt?(stage: StageView, job: { readonly id: number }): void;
  /** Whether a success of this attempt, which is not the latest, goes to the `oldAttemptSucceeded` seam. */
  standsInForRetry?(attempt: TaskSetView): boolean | undefined;
  admitsResult?(attempt: TaskSetView, partition: number): boolean | undefined;
  judgeOutput?(attempt: TaskSetView, partition: number, checksum: number): OutputVerdict | undefined;
  outputRegistered?(attempt: TaskSetView, partition: number, checksum: number): void;
  /** No job needs the stage with that id, and its outputs are not kept. */
  released?(stage: number): void;
}

/** How stages fail, run again and end. */
export interface StageRecoverySeams {
  /** Makes a stage's count of failed attempts. SPARK-5945 and SPARK-13369, `Stage.failedAttemptIds`. */
  readonly stageAttempts: (settings: Settings) => StageAttempts;
  /** Aborts the stage, or has both stages run again. SPARK-17644, `FetchFailed` in `handleTaskCompletion`. */
  readonly fetchFailed: (failure: FailedFetch, dag: DagPort) => void;
  /** An attempt had nothing to run, and has ended. SPARK-25211, `DAGScheduler.submitMissingTasks`. */
  readonly emptyAttempt: (stage: StageView, dag: DagPort) => void;
  /** An abort spared a job that reaches the stage only through finished ones. `DAGScheduler.abortStage`. */
  readonly abortIgnored: (stage: StageView, dag: DagPort) => void;
  /**
   * Whether to kill the tasks of a stage whose last job has ended. With "tasksOnly" a live task set stays live, and so
   * launches a killed task again.
   * SPARK-50648, `DAGScheduler.cancelRunningIndependentStages`.
   */
  readonly killsLeftovers: (stage: StageView, ending: JobEnding) => boolean | "tasksOnly";
  /** Makes a scheduler's guard against mixed outputs. SPARK-23243 and those after it, in `DAGScheduler`. */
  readonly rollback: (dag: DagPort) => Rollback;
}
