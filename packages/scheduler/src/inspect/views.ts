/** `busy`: the task set believes that a copy is running. `absent`: the task set has no task for the partition. */
export type TaskState = "absent" | "finished" | "idle" | "busy";

/** A live, read-only view of a task set: one attempt of a stage. */
export interface TaskSetView {
  readonly stage: StageView;
  readonly attempt: number;
  readonly partitions: Int32Array;
  readonly finishedCount: number;
  readonly isZombie: boolean;
  stateOf(partition: number): TaskState;
}

/** A live, read-only view of a stage, as the DAG scheduler sees it. */
export interface StageView {
  readonly id: number;
  readonly partitions: number;
  readonly isMapStage: boolean;
  /** This stage or one of its ancestors declares that its output varies from run to run. */
  readonly indeterminate: boolean;
  readonly barrier: boolean;
  /** This is the result stage of a job that was submitted with `holdsResults`. */
  readonly holdsResults: boolean;
  readonly parents: readonly StageView[];
  readonly children: Iterable<StageView>;
  /** Every job that needed the stage has ended. */
  readonly isGone: boolean;
  /** This is a map stage, and all of its outputs are registered. */
  readonly isAvailable: boolean;
  /** The number of partitions that have no registered output or, in a result stage, no accepted result. */
  readonly missingCount: number;
  readonly waiting: boolean;
  readonly running: TaskSetView | undefined;
  /** The oldest active job that needs the stage. The stage's tasks get that job's priority. */
  readonly oldestJob: { readonly id: number } | undefined;
  /** The number of the stage's first attempt. It is above 0 if an earlier job, now ended, ran the same map stage. */
  readonly firstAttempt: number;
  /** Spark's "skipped" stage: a child was submitted while this stage had all its outputs from an earlier job. */
  readonly wasSkipped: boolean;
  /** The number of the newest attempt, or `firstAttempt - 1` if the stage has not been submitted yet. */
  readonly latestAttempt: number;
  /** An attempt has been counted as failed since the stage last finished, so zombie tasks may be running. */
  readonly hasFailedAttempt: boolean;
  /** The same for an attempt that was not counted, because it could not fetch from a decommissioning executor. */
  readonly hasUncountedFailure: boolean;
  /** Whether the partition has a registered output or, in a result stage, an accepted result. */
  has(partition: number): boolean;
  /** The partitions that the DAG scheduler is waiting for. In a map stage, these are Spark's `pendingPartitions`. */
  awaitedPartitions(): Int32Array;
}

/** Counts of what the scheduler still holds, to find leaks. All must be 0 once every job and task has ended. */
export interface Retained {
  readonly jobs: number;
  readonly stages: number;
  readonly shuffles: number;
  readonly taskSets: number;
  readonly messages: number;
}
