import type { LossReason, TaskEnd } from "../api/events.js";
import type { TaskSetView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";
import type { TaskSetPort } from "./placement.js";

export type CopyState = "running" | "succeeded" | "failed";

/** Counts the copies of each task in one task set. A task launches only while it is idle. */
export interface TaskCopies {
  launched(task: number): void;
  succeeded(task: number): void;
  failed(task: number): void;
  /**
   * An executor is lost on which a finished map task had a copy in this state.
   * Returns whether the task must run again.
   */
  lost(task: number, copy: CopyState): boolean;
  isIdle(task: number): boolean;
  /** What speculation takes for the number of running copies. Without it, the true number. */
  count?(task: number): number;
}

/** Why a copy did not succeed. */
export type FailureCause =
  | Exclude<TaskEnd, { kind: "succeeded" }>
  | { readonly kind: "executorLost"; readonly reason: LossReason; readonly neverStarted: boolean };

/** How each layer takes the end of a task. */
export interface TaskResultSeams {
  /** Makes a task set's count of running copies. SPARK-30325, `TaskSetManager.copiesRunning`. */
  readonly taskCopies: (tasks: number) => TaskCopies;
  /**
   * Whether a task set takes the result of a copy in that state. The loss of its executor may have failed it already.
   * SPARK-37300, `TaskSetManager.handleSuccessfulTask`.
   */
  readonly acceptsResult: (copy: CopyState) => boolean;
  /** Whether a failure counts towards `spark.task.maxFailures`. `TaskFailedReason.countTowardsTaskFailures`. */
  readonly countsAsFailure: (cause: FailureCause) => boolean;
  /** A task's count of failures once it has finished. SPARK-37580, `TaskSetManager.handleSuccessfulTask`. */
  readonly failuresAfterSuccess: (failures: number) => number;
  /**
   * The task scheduler has a success, and its stage has other task sets.
   * SPARK-23433, `TaskSchedulerImpl.markPartitionCompletedInAllTaskSets`.
   */
  readonly tellOtherAttempts: (partition: number, others: readonly TaskSetPort[]) => void;
  /**
   * The DAG scheduler has a success from an attempt that is not the latest.
   * SPARK-27474, `DAGScheduler.handleTaskCompletion`.
   */
  readonly oldAttemptSucceeded: (attempt: TaskSetView, partition: number, dag: DagPort) => void;
  /**
   * Whether a map task's success ends the stage's wait for its partition. A possibly bogus output is not registered.
   * SPARK-19263 and SPARK-24909, `DAGScheduler.handleTaskCompletion`.
   */
  readonly endsWait: (attempt: TaskSetView, registered: boolean) => boolean;
}
