import type { TaskSetView } from "../inspect/views.js";

/** A stack of task indexes. It may hold a task twice, or one that no longer needs to run. */
export interface PendingList {
  add(task: number): void;
  /** Pops tasks until `canLaunch` accepts one, and returns that task. The rejected tasks stay removed. */
  take(canLaunch: (task: number) => boolean): number | undefined;
}

export type PendingScope = "executor" | "host" | "rack" | "noPreference" | "all";

/**
 * The task scheduler's record of one stage's finished partitions. A new task set starts with these partitions marked as
 * finished. The record is dropped when a live task set finishes all its tasks. Executors are given by number.
 */
export interface FinishedPartitions {
  /** Called when the task scheduler handles a success, which is before the DAG scheduler does. */
  add(partition: number, executor: number): void;
  has(partition: number): boolean;
  /** Called when the task scheduler loses an executor, and with it any map outputs of this stage that it held. */
  executorLost?(executor: number): void;
  /** Called when the DAG scheduler unregisters this output, or discards it as "possibly bogus". */
  outputLost?(partition: number, executor: number): void;
}

/** A task set, and what a policy may do to it. */
export interface TaskSetPort extends TaskSetView {
  /** Stops the task set from launching any more tasks. Its running tasks may still finish. */
  makeZombie(): void;
  /** Counts a partition as finished, without running it. */
  mark(partition: number, source: "otherAttempt" | "record"): void;
}

/** The policies that set up a new task set: which tasks it must launch, and the lists in which they wait. */
export interface PlacementSeams {
  /**
   * Makes one list of pending tasks. `expected` is how many are about to be added, or 0 if that is not known.
   * SPARK-13279, `TaskSetManager.addPendingTask`.
   */
  readonly pendingList: (scope: PendingScope, expected: number) => PendingList;
  /**
   * Creates a stage's record of finished partitions. If undefined, every task set starts with nothing marked.
   * SPARK-25250, `TaskSchedulerImpl.stageIdToFinishedPartitions`.
   */
  readonly finishedPartitions: ((partitions: number) => FinishedPartitions) | undefined;
  /**
   * Marks the recorded partitions as finished in a new task set. It must call `joinPool` once, before or after that.
   * SPARK-25250, the constructor of `TaskSetManager`.
   */
  readonly preMarking: (set: TaskSetPort, record: FinishedPartitions, joinPool: () => void) => void;
  /** Called with a stage's earlier task sets when it submits a new one. SPARK-27065, `TaskSchedulerImpl.submitTasks`. */
  readonly retireTaskSets: (earlier: readonly TaskSetPort[]) => void;
}
