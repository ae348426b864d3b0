/** `busy`: the task set counts a copy as running. `absent`: the partition is not one of its tasks. */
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
  /** It, or a stage above it, declares that its output varies from run to run. */
  readonly indeterminate: boolean;
  /** A result stage whose job hands over nothing before it ends. */
  readonly holdsResults: boolean;
  readonly parents: readonly StageView[];
  readonly children: Iterable<StageView>;
  /** No active job needs it any more. */
  readonly isGone: boolean;
  /** A map stage with all of its outputs. */
  readonly isAvailable: boolean;
  /** How many outputs or results it lacks. */
  readonly missingCount: number;
  readonly waiting: boolean;
  readonly running: TaskSetView | undefined;
  /** The oldest active job that needs it, under which its tasks run. */
  readonly oldestJob: { readonly id: number } | undefined;
  /** Above 0 if jobs that have ended ran it. */
  readonly firstAttempt: number;
  /** A child found all of its outputs there, kept from ended jobs, before its first attempt. */
  readonly wasSkipped: boolean;
  /** Below `firstAttempt` before the first. */
  readonly latestAttempt: number;
  /** An attempt has ended in a fetch failure since the stage last finished, so zombie tasks may be running. */
  readonly hasFailedAttempt: boolean;
  /** Whether that output is registered, or that result accepted. */
  has(partition: number): boolean;
  awaitedPartitions(): Int32Array;
}

/** A live, read-only view of a map stage's outputs, which can outlive the stage. */
export interface ShuffleView {
  readonly stage: number;
  readonly parents: readonly number[];
  readonly available: number;
}

/** How much the scheduler holds. All are zero once every job and every task has ended. */
export interface Retained {
  readonly jobs: number;
  readonly stages: number;
  readonly shuffles: number;
  readonly taskSets: number;
  readonly messages: number;
}
