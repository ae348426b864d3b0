import type { StageView } from "../inspect/views.js";
import type { DagPort } from "./dag-port.js";

/** A round of offers had a place for some of a barrier task set's tasks, and not for all. */
export interface PartialBarrierOffer {
  /** Returns the tasks to the pending lists, and their cores to the round. */
  putBack(): void;
  /** Aborts the task set. */
  abort(): void;
  /** Throws from `resourceOffers`. Every task placed in this round then counts as running, but no executor is sent it. */
  failRound(): void;
}

/** The policies for barrier stages, whose tasks must all run at the same time. */
export interface BarrierSeams {
  /**
   * The free cores that a barrier task set compares with its number of tasks: those at the start of the round, or those
   * that earlier task sets have left. SPARK-29263, `TaskSchedulerImpl.resourceOffers`.
   */
  readonly barrierSlots: (cores: { readonly offered: number; readonly left: number }) => number;
  /** It must call `putBack` or `failRound`. SPARK-31485 and SPARK-24818, `TaskSchedulerImpl.resourceOffers`. */
  readonly partialBarrierOffer: (offer: PartialBarrierOffer) => void;
  /** Decides what becomes of the other tasks of a barrier attempt that has failed. SPARK-59094, `handleTaskCompletion`. */
  readonly barrierFailed: (stage: StageView, cause: "task" | "fetch", dag: DagPort) => void;
  /** Called just before a new attempt of a barrier map stage picks its missing partitions. `submitMissingTasks`. */
  readonly beforeBarrierAttempt: (stage: StageView, dag: DagPort) => void;
}
