import type { TaskSetView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";

/** Every launch of one task set so far, numbered from 0. An executor is a small integer that stands for it. */
export interface Launches {
  readonly size: number;
  executorOf(copy: number): number;
}

export interface CopyFinder {
  /** In launch order. */
  copiesOn(executor: number): number[];
}

/** A copy of a finished map task, on an executor that is lost. */
export interface LostCopy {
  readonly inZombie: boolean;
  /** It was asked to stop because another copy succeeded. */
  readonly killedByOtherCopy: boolean;
  /** So was some copy of the same task. */
  readonly anyCopyKilled: boolean;
}

/** Tells a new loss of an executor's files from one that has been dealt with. */
export interface LostFiles {
  /** `failedEpoch` is when the executor last failed, with or without its files, or -1. */
  isNews(executor: number, epoch: number, failedEpoch: number): boolean;
  executorAdded?(executor: number): void;
}

/** Unregisters the map outputs of the executor that is lost. */
export interface OutputsPort {
  dropExecutor(): void;
  dropHost(): void;
}

/** What the loss of an executor costs. */
export interface OutputLossSeams {
  /** Makes a task set's way to find what ran on a lost executor. SPARK-56235, `TaskSetManager.executorLost`. */
  readonly copyFinder: (launches: Launches) => CopyFinder;
  /**
   * Whether that copy may put its task back. `TaskCopies.lost` then decides.
   * SPARK-13931, SPARK-22074 and SPARK-24755, `TaskSetManager.executorLost`.
   */
  readonly mayRequeue: (copy: LostCopy) => boolean;
  /** The DAG scheduler hears that a task set has put a finished task back. `Resubmitted` in `handleTaskCompletion`. */
  readonly taskRequeued: (attempt: TaskSetView, partition: number, dag: DagPort) => void;
  /** Makes the DAG scheduler's memory of lost files. SPARK-32003, `DAGScheduler.removeExecutorAndUnregisterOutputs`. */
  readonly lostFiles: () => LostFiles;
  /** An executor is lost with its host's shuffle service. SPARK-32736, `DAGScheduler.handleExecutorLost`. */
  readonly workerLost: (outputs: OutputsPort) => void;
}
