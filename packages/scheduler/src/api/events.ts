/** Where a task would rather run: on that executor if one is named, otherwise on that host. */
export interface Location {
  readonly host: string;
  readonly executor?: string | undefined;
}

export interface StageSpec {
  /** Unique in the scheduler. Jobs that give a map stage the same id share it and its outputs. */
  readonly id: number;
  readonly partitions: number;
  readonly parents?: readonly number[] | undefined;
  readonly preferredLocations?: ((partition: number) => readonly Location[] | undefined) | undefined;
  /** Keeps a map stage's outputs for later jobs, until an `outputsReleased` event. */
  readonly keepOutputs?: boolean | undefined;
  /** Declares that a task gives other output each time it runs: Spark's `INDETERMINATE`. */
  readonly indeterminate?: boolean | undefined;
}

export interface JobSpec {
  readonly id: number;
  /** The last is the result stage. Its ancestors, in any order, are shuffle map stages. */
  readonly stages: readonly StageSpec[];
  /** The last stage is a map stage too, and the job ends when it has all its outputs: Spark's `submitMapStage`. */
  readonly mapStageOnly?: boolean | undefined;
  /** The driver hands no result over before the job ends, so a rollback may take results back. */
  readonly holdsResults?: boolean | undefined;
}

/** One launched copy of a task. Hand it back when the task ends. */
export interface Task {
  readonly stage: number;
  readonly attempt: number;
  readonly partition: number;
  readonly executor: string;
  /** With `copy`, identifies this launch for the life of the scheduler. */
  readonly taskSet: number;
  readonly copy: number;
  /** A second copy of a task that is slow. */
  readonly speculative: boolean;
}

export interface FetchFailure {
  readonly kind: "fetchFailed";
  readonly mapStage: number;
  /** Absent for a metadata failure, which blames no output and no executor. */
  readonly blamed?: { readonly partition: number; readonly executor: string } | undefined;
}

export type TaskEnd =
  /** `checksum` is a 32-bit integer that stands for a map task's output. */
  | { readonly kind: "succeeded"; readonly checksum?: number | undefined }
  | { readonly kind: "failed"; readonly error?: unknown }
  | { readonly kind: "killed" }
  | FetchFailure;

/**
 * `crash` counts as a failure of the executor's running tasks and `preempted` does not.
 * `worker` is a crash that takes the host's shuffle service too.
 */
export type LossReason = "crash" | "preempted" | "worker";

/** The DAG scheduler's event queue, and the pool that hands task results to their task sets. */
export type QueueName = "dag" | "results";

export type SchedulerEvent =
  | { readonly type: "jobSubmitted"; readonly job: JobSpec }
  | { readonly type: "jobCancelled"; readonly job: number }
  | {
      readonly type: "offer";
      readonly executor: string;
      readonly cores: number;
      /** No other core is free: Spark's `isAllFreeResources`, which lets a launch restart a locality wait. */
      readonly allFree?: boolean | undefined;
    }
  | {
      readonly type: "taskEnded";
      readonly task: Task;
      readonly end: TaskEnd;
      /** Then offers that many cores on the task's executor, as Spark's backend does on each status update. */
      readonly offer?: number | undefined;
    }
  | { readonly type: "executorAdded"; readonly executor: string; readonly host: string }
  | {
      readonly type: "executorLost";
      readonly executor: string;
      readonly reason: LossReason;
      /** Launched there but not begun. These are requeued without a failure. */
      readonly neverStarted?: readonly Task[] | undefined;
    }
  | { readonly type: "workerRemoved"; readonly host: string }
  /** Without an id, the oldest timer that is armed. */
  | { readonly type: "timerFired"; readonly timer?: number | undefined }
  /** Milliseconds since the scheduler was made. Only locality waits and speculation read the clock. */
  | { readonly type: "clockAdvanced"; readonly now: number }
  | { readonly type: "outputsReleased"; readonly stage: number }
  /** Stands for a slow thread: a held queue collects messages and handles none. */
  | { readonly type: "queueHeld"; readonly queue: QueueName; readonly held: boolean };

export interface Aborted {
  readonly kind: "aborted";
  /**
   * `indeterminate`: a random output had to be made again, and what was derived from it could not be taken back.
   * `other` comes only from real Spark, with its `message`.
   */
  readonly reason: "taskFailures" | "stageAttempts" | "indeterminate" | "other";
  readonly message?: string;
  readonly stage: number;
  /** The limit that was reached, unless the reason is `indeterminate`. */
  readonly limit?: number;
  /** For `taskFailures`: the partition, and its last error unless its executor was lost. */
  readonly partition?: number;
  readonly error?: unknown;
}

export type JobOutcome = { readonly kind: "succeeded" } | { readonly kind: "cancelled" } | Aborted;

export type TimerPurpose = "resubmit" | "localityWait" | "speculation";

export type Command =
  | { readonly type: "launch"; readonly task: Task }
  | { readonly type: "kill"; readonly task: Task }
  /** Answer each with one `timerFired`. */
  | {
      readonly type: "setTimer";
      readonly timer: number;
      readonly purpose: TimerPurpose;
      readonly delayMs: number;
    }
  /** Tasks have become pending: offer the cores that earlier offers left idle. */
  | { readonly type: "reviveOffers" }
  /** A success that waited in a held queue now counts. It stands for the `accepted` column, which came too early. */
  | { readonly type: "successAccepted"; readonly taskSet: number; readonly copy: number }
  | { readonly type: "jobEnded"; readonly job: number; readonly outcome: JobOutcome };
