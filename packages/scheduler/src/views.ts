/** `busy`: the task set counts a copy as running. `absent`: the partition is not one of its tasks. */
export type TaskState = "absent" | "finished" | "idle" | "busy";

/** A live, read-only view of a task set. */
export interface TaskSetView {
  readonly stage: { readonly id: number };
  readonly attempt: number;
  readonly partitions: Int32Array;
  readonly finishedCount: number;
  readonly isZombie: boolean;
  stateOf(partition: number): TaskState;
}

/** A live, read-only view of a stage, as the DAG scheduler sees it. */
export interface StageView {
  readonly id: number;
  readonly waiting: boolean;
  readonly running: TaskSetView | undefined;
  awaitedPartitions(): Int32Array;
}

/** How much the scheduler holds. All are zero once every job and every task has ended. */
export interface Retained {
  readonly jobs: number;
  readonly stages: number;
  readonly shuffles: number;
  readonly taskSets: number;
  readonly messages: number;
}
