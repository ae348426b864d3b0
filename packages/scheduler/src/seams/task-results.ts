import type { LossReason, TaskEnd } from "../api/events.js";
import type { TaskSetView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";
import type { TaskSetPort } from "./placement.js";

export type CopyState = "running" | "succeeded" | "failed";

/** Counts the running copies (Spark's task attempts) of each task in a task set. Only an idle task can launch. */
export interface TaskCopies {
  launched(task: number): void;
  succeeded(task: number): void;
  failed(task: number): void;
  /** Called for each copy of a finished map task on a lost executor. Returns whether the task must run again. */
  lost(task: number, copy: CopyState): boolean;
  isIdle(task: number): boolean;
  /** The number of running copies, as speculation should see it. If this is missing, the true number is used. */
  count?(task: number): number;
}

/** Why a copy did not succeed. */
export type FailureCause =
  | Exclude<TaskEnd, { kind: "succeeded" }>
  | { readonly kind: "executorLost"; readonly reason: LossReason; readonly neverStarted: boolean };

/** The policies that decide how the task scheduler and the DAG scheduler handle the end of a task. */
export interface TaskResultSeams {
  /** Makes a task set's count of running copies. SPARK-30325, `TaskSetManager.copiesRunning`. */
  readonly taskCopies: (tasks: number) => TaskCopies;
  /**
   * Whether a task set accepts a success from a copy in this state. The copy is already "failed" if its executor was
   * lost while the result was queued. SPARK-37300, `TaskSetManager.handleSuccessfulTask`.
   */
  readonly acceptsResult: (copy: CopyState) => boolean;
  /** A copy succeeded after another had won, so it counts as killed. `TaskSetManager.handleSuccessfulTask`. */
  readonly losingCopySucceeded: (attempt: TaskSetView, tracker: Pick<DagPort, "raiseEpoch">) => void;
  /** Whether a failure counts towards `spark.task.maxFailures`. `TaskFailedReason.countTowardsTaskFailures`. */
  readonly countsAsFailure: (cause: FailureCause) => boolean;
  /** The failure count that a task keeps after it has finished. SPARK-37580, `TaskSetManager.handleSuccessfulTask`. */
  readonly failuresAfterSuccess: (failures: number) => number;
  /**
   * Called when the task scheduler handles a success in a stage that has other task sets.
   * SPARK-23433, `TaskSchedulerImpl.markPartitionCompletedInAllTaskSets`.
   */
  readonly tellOtherAttempts: (partition: number, others: readonly TaskSetPort[]) => void;
  /** Called when the DAG scheduler handles a success of an old attempt. SPARK-27474, `handleTaskCompletion`. */
  readonly oldAttemptSucceeded: (attempt: TaskSetView, partition: number, dag: DagPort) => void;
  /**
   * Whether a map task's success removes its partition from `pendingPartitions`. `registered` is false if the output
   * was discarded as "possibly bogus". SPARK-19263 and SPARK-24909, `DAGScheduler.handleTaskCompletion`.
   */
  readonly endsWait: (attempt: TaskSetView, registered: boolean) => boolean;
}
