import type { TaskSetView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";

/** The copies that one task set has launched, numbered from 0. Executors are given by number, not by id. */
export interface Launches {
  readonly size: number;
  executorOf(copy: number): number;
}

export interface CopyFinder {
  /** The copies that were launched on the executor, in launch order. */
  copiesOn(executor: number): number[];
}

/** A copy (Spark's task attempt) that was launched on an executor that is now lost. Its map task has finished. */
export interface LostCopy {
  readonly inZombie: boolean;
  /** This copy was asked to stop because another copy of the task succeeded. */
  readonly killedByOtherCopy: boolean;
  /** Some copy of the task, not necessarily this one, was asked to stop for that reason. */
  readonly anyCopyKilled: boolean;
}

/** Remembers whose shuffle files were lost, so that several reports of one loss unregister the outputs only once. */
export interface LostFiles {
  /** Whether to act on a report from `epoch`. `failedEpoch` is the epoch of the executor's last failure, or -1. */
  isNews(executor: number, epoch: number, failedEpoch: number): boolean;
  executorAdded?(executor: number): void;
}

/** Unregisters the map outputs on the lost executor, or on its whole host. */
export interface OutputsPort {
  dropExecutor(): void;
  dropHost(): void;
}

/** The policies that decide what happens when an executor is lost. */
export interface OutputLossSeams {
  /** Creates a task set's lookup of the copies on a lost executor. SPARK-56235, `TaskSetManager.executorLost`. */
  readonly copyFinder: (launches: Launches) => CopyFinder;
  /**
   * Whether losing this copy may make its finished task run again. If so, `TaskCopies.lost` has the last word.
   * SPARK-13931, SPARK-22074 and SPARK-24755, `TaskSetManager.executorLost`.
   */
  readonly mayRequeue: (copy: LostCopy) => boolean;
  /** A task set has requeued a finished task whose output was lost. `Resubmitted` in `handleTaskCompletion`. */
  readonly taskRequeued: (attempt: TaskSetView, partition: number, dag: DagPort) => void;
  /** Creates the scheduler's `LostFiles`. SPARK-32003, `DAGScheduler.removeExecutorAndUnregisterOutputs`. */
  readonly lostFiles: () => LostFiles;
  /** Chooses the outputs to drop when an executor is lost with its worker. SPARK-32736, `handleExecutorLost`. */
  readonly workerLost: (outputs: OutputsPort) => void;
}
