/** A preferred location: the executor if one is named, otherwise any executor on the host. */
export interface Location {
  readonly host: string;
  readonly executor?: string | undefined;
}

export interface StageSpec {
  /** Ids are global to the scheduler: jobs that give a map stage the same id share the stage and its outputs. */
  readonly id: number;
  readonly partitions: number;
  readonly parents?: readonly number[] | undefined;
  readonly preferredLocations?: ((partition: number) => readonly Location[] | undefined) | undefined;
  /** Keeps a map stage's outputs for later jobs, until an `outputsReleased` event. */
  readonly keepOutputs?: boolean | undefined;
  /** Declares that a task gives other output each time it runs: Spark's `INDETERMINATE`. */
  readonly indeterminate?: boolean | undefined;
  /** Its tasks launch together or not at all, so it needs one offer with a core for each. If one fails, all run again. */
  readonly barrier?: boolean | undefined;
}

export interface JobSpec {
  readonly id: number;
  /** The last stage is the result stage. The others are shuffle map stages, in any order. */
  readonly stages: readonly StageSpec[];
  /** Spark's `submitMapStage`: the last stage is a map stage, and the job ends once its outputs are registered. */
  readonly mapStageOnly?: boolean | undefined;
  /** The driver keeps all results until the job ends, so a rollback can discard them and need not abort the job. */
  readonly holdsResults?: boolean | undefined;
}

/** One launched copy of a task. Hand it back when the task ends. */
export interface Task {
  readonly stage: number;
  readonly attempt: number;
  readonly partition: number;
  readonly executor: string;
  /** `taskSet` and `copy` together identify this launch. The scheduler never reuses the pair. */
  readonly taskSet: number;
  readonly copy: number;
  readonly speculative: boolean;
}

export interface FetchFailure {
  readonly kind: "fetchFailed";
  readonly mapStage: number;
  /** The output that could not be fetched. Absent for a `MetadataFetchFailedException`, which names none. */
  readonly blamed?: { readonly partition: number; readonly executor: string } | undefined;
}

export type TaskEnd =
  /** `checksum` is a 32-bit hash of a map task's output. */
  | { readonly kind: "succeeded"; readonly checksum?: number | undefined }
  | { readonly kind: "failed"; readonly error?: unknown }
  | { readonly kind: "killed" }
  | FetchFailure;

/**
 * A `crash` counts as a failure of each task that was running on the executor. `preempted` and `decommissioned` do not.
 * `worker` is a crash in which the host's shuffle service is lost too.
 */
export type LossReason = "crash" | "preempted" | "worker" | "decommissioned";

export interface Offer {
  readonly executor: string;
  readonly cores: number;
}

/** `dag` is the DAG scheduler's event queue. `results` is the queue of Spark's `TaskResultGetter` threads. */
export type QueueName = "dag" | "results";

export type SchedulerEvent =
  | { readonly type: "jobSubmitted"; readonly job: JobSpec }
  | { readonly type: "jobCancelled"; readonly job: number }
  | {
      readonly type: "offer";
      readonly executor: string;
      readonly cores: number;
      /** Spark's `isAllFreeResources`: this offer has all the free cores, so a launch may restart the locality wait. */
      readonly allFree?: boolean | undefined;
    }
  /** Several executors' cores at once. Each task set takes one core from each in turn, as Spark spreads its tasks. */
  | { readonly type: "offerRound"; readonly offers: readonly Offer[]; readonly allFree?: boolean | undefined }
  | {
      readonly type: "taskEnded";
      readonly task: Task;
      readonly end: TaskEnd;
      /** Cores to offer on the task's executor afterwards, as Spark's backend does on each status update. */
      readonly offer?: number | undefined;
    }
  | { readonly type: "executorAdded"; readonly executor: string; readonly host: string }
  | {
      readonly type: "executorLost";
      readonly executor: string;
      readonly reason: LossReason;
      /** Tasks that were sent to the executor but had not started. They are retried, and no failure is counted. */
      readonly neverStarted?: readonly Task[] | undefined;
    }
  /** The executor will go soon. It gets no more tasks, but those that it has run on. */
  | { readonly type: "executorDecommissioning"; readonly executor: string }
  /** The shuffle files that these tasks wrote have been copied from `executor` to `to`. */
  | {
      readonly type: "filesMigrated";
      readonly executor: string;
      readonly to: string;
      readonly tasks: readonly Task[];
    }
  | { readonly type: "workerRemoved"; readonly host: string }
  /** Without `timer`, the oldest armed timer fires. */
  | { readonly type: "timerFired"; readonly timer?: number | undefined }
  /** Milliseconds since the scheduler was made. Only locality waits and speculation read the clock. */
  | { readonly type: "clockAdvanced"; readonly now: number }
  | { readonly type: "outputsReleased"; readonly stage: number }
  /** Simulates a slow thread: messages pile up in a held queue until it is released. */
  | { readonly type: "queueHeld"; readonly queue: QueueName; readonly held: boolean };

export interface Aborted {
  readonly kind: "aborted";
  /**
   * `indeterminate`: a random map output was recomputed, and a stage that had read the old one could not roll back.
   * `barrier`: a task of a barrier result stage failed, and such a stage is never retried.
   * `barrierOffer`: a round of offers placed only some of a barrier stage's tasks, on a variant that does not wait.
   * `other` comes only from real Spark, and has Spark's `message`.
   */
  readonly reason: "taskFailures" | "stageAttempts" | "indeterminate" | "barrier" | "barrierOffer" | "other";
  readonly message?: string;
  readonly stage: number;
  /** For `taskFailures` and `stageAttempts`: the limit that was reached. */
  readonly limit?: number;
  /** For `taskFailures`: the failing partition and its last error. A lost executor leaves `error` undefined. */
  readonly partition?: number;
  readonly error?: unknown;
}

export type JobOutcome = { readonly kind: "succeeded" } | { readonly kind: "cancelled" } | Aborted;

export type TimerPurpose = "resubmit" | "localityWait" | "speculation";

export type Command =
  | { readonly type: "launch"; readonly task: Task }
  | { readonly type: "kill"; readonly task: Task }
  /** The driver must answer every `setTimer` with one `timerFired`. */
  | {
      readonly type: "setTimer";
      readonly timer: number;
      readonly purpose: TimerPurpose;
      readonly delayMs: number;
    }
  /** Tasks have become pending: offer the cores that earlier offers left idle. */
  | { readonly type: "reviveOffers" }
  /** A success that had waited in a held queue is now accepted. `succeed` returned too early to set `accepted`. */
  | { readonly type: "successAccepted"; readonly taskSet: number; readonly copy: number }
  | { readonly type: "jobEnded"; readonly job: number; readonly outcome: JobOutcome };
