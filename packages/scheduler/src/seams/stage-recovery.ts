import type { Aborted } from "../api/events.js";
import type { Settings } from "../api/settings.js";
import type { StageView, TaskSetView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";

/** Counts one stage's consecutive attempts that ended in a fetch failure. */
export interface StageAttempts {
  readonly limit: number;
  /** Counts the attempt as failed, and returns whether the stage has now reached the limit. */
  fail(attempt: number): boolean;
  reset(): void;
}

/** The latest attempt of `stage` failed to fetch from `mapStage`. The attempt has ended and the output is dropped. */
export interface FailedFetch {
  readonly stage: StageView;
  readonly mapStage: StageView;
  /** The stage was not yet among the failed stages. It is false for an attempt's later fetch failures. */
  readonly isFirst: boolean;
  /** The abort to use if the stage has reached its limit on attempts, otherwise undefined. */
  readonly exhausted: Aborted | undefined;
}

/** How a job ended: with its last result, with the outputs of a map-stage job, or aborted or cancelled. */
export type JobEnding = "succeeded" | "mapStageFinished" | "failed";

/**
 * What to do with a map task's output. `discard` treats it as "possibly bogus": it is not registered, though the
 * `endsWait` seam may still end the wait for its partition. `ignore` acts as if the task had never reported.
 */
export type OutputVerdict = "register" | "discard" | "ignore";

/**
 * Keeps a job from mixing two runs of a task whose output varies. A scheduler has one.
 * If a hook is missing or returns undefined, the task's output is accepted. A checksum is 0 if the task gave none.
 * Make it a plain object, not an instance of a class, so that `{ ...rollback, hook }` keeps its other hooks.
 */
export interface Rollback {
  /** Called after the `fetchFailed` seam has handled the failure. */
  fetchFailed?(failure: FailedFetch): void;
  /** Called just before a new attempt picks its missing partitions. `job` is the job that `submitStage` chose. */
  beforeAttempt?(stage: StageView, job: { readonly id: number }): void;
  /** Called for a success of an old attempt. False skips `oldAttemptSucceeded`, so the retry still runs the task. */
  standsInForRetry?(attempt: TaskSetView): boolean | undefined;
  admitsResult?(attempt: TaskSetView, partition: number): boolean | undefined;
  judgeOutput?(attempt: TaskSetView, partition: number, checksum: number): OutputVerdict | undefined;
  outputRegistered?(attempt: TaskSetView, partition: number, checksum: number): void;
  /** Called when the stage with this id and its outputs are both gone, so that any state about it can be freed. */
  released?(stage: number): void;
}

/** The policies that decide how stages fail, run again and end. */
export interface StageRecoverySeams {
  /** Makes a stage's count of failed attempts. SPARK-5945 and SPARK-13369, `Stage.failedAttemptIds`. */
  readonly stageAttempts: (settings: Settings) => StageAttempts;
  /** Aborts the stage, or schedules a retry of both stages. SPARK-17644, `FetchFailed` in `handleTaskCompletion`. */
  readonly fetchFailed: (failure: FailedFetch, dag: DagPort) => void;
  /** Called after an attempt that found no missing partitions. SPARK-25211, `DAGScheduler.submitMissingTasks`. */
  readonly emptyAttempt: (stage: StageView, dag: DagPort) => void;
  /** The stage was aborted, but a job survives because it needs the stage only through a finished one. `abortStage`. */
  readonly abortIgnored: (stage: StageView, dag: DagPort) => void;
  /**
   * Whether to kill a stage's running tasks when its last job ends. "tasksOnly" kills them without making the task set
   * a zombie, so it launches the killed tasks again. SPARK-50648, `DAGScheduler.cancelRunningIndependentStages`.
   */
  readonly killsLeftovers: (stage: StageView, ending: JobEnding) => boolean | "tasksOnly";
  /** Makes a scheduler's guard against mixed outputs. SPARK-23243 and those after it, in `DAGScheduler`. */
  readonly rollback: (dag: DagPort) => Rollback;
}
