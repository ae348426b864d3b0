import type { TaskSetView } from "../inspect/views.js";

/** A stack of task indexes. It may hold a task twice, or one that no longer needs to run. */
export interface PendingList {
  add(task: number): void;
  /** Removes entries from the top until one can launch, and returns that one. */
  take(canLaunch: (task: number) => boolean): number | undefined;
}

export type PendingScope = "executor" | "host" | "rack" | "noPreference" | "all";

/**
 * The task scheduler's record of one stage's finished partitions. A new task set starts with these
 * marked as finished. The record is dropped when a live task set completes.
 * An executor is a small integer that stands for it.
 */
export interface FinishedPartitions {
  /** The task scheduler saw a success. The DAG scheduler has yet to. */
  add(partition: number, executor: number): void;
  has(partition: number): boolean;
  /** The task scheduler lost an executor, with whatever map outputs of this stage it held. */
  executorLost?(executor: number): void;
  /** The DAG scheduler unregistered this output, or discarded it as possibly bogus. */
  outputLost?(partition: number, executor: number): void;
}

/** A task set, and what a policy may do to it. */
export interface TaskSetPort extends TaskSetView {
  /** It launches nothing more, though its running tasks may still finish. */
  makeZombie(): void;
  /** Counts a partition as finished, without running it. */
  mark(partition: number, source: "otherAttempt" | "record"): void;
}

/** Which tasks a new task set has to launch, and where they wait. */
export interface PlacementSeams {
  /**
   * Makes one list of pending tasks. `expected` is how many are about to be added, or 0 if that is not known.
   * SPARK-13279, `TaskSetManager.addPendingTask`.
   */
  readonly pendingList: (scope: PendingScope, expected: number) => PendingList;
  /**
   * Makes a stage's record of finished partitions. Without one, no task set starts with anything marked.
   * SPARK-25250, `TaskSchedulerImpl.stageIdToFinishedPartitions`.
   */
  readonly finishedPartitions: ((partitions: number) => FinishedPartitions) | undefined;
  /**
   * Marks a new task set from that record, and calls `joinPool` once to add the task set to the pool.
   * SPARK-25250, the constructor of `TaskSetManager`.
   */
  readonly preMarking: (set: TaskSetPort, record: FinishedPartitions, joinPool: () => void) => void;
  /**
   * Deals with a stage's earlier task sets when it submits another.
   * SPARK-27065, `TaskSchedulerImpl.submitTasks`.
   */
  readonly retireTaskSets: (earlier: readonly TaskSetPort[]) => void;
}
