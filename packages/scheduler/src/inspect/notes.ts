import type { Aborted, TaskEnd } from "../api/events.js";

interface OfAttempt {
  readonly stage: number;
  readonly attempt: number;
}

interface OfTask extends OfAttempt {
  readonly partition: number;
}

interface OfOutput {
  readonly stage: number;
  readonly partition: number;
  readonly executor: string;
}

/** The launch that made an output or a result. */
interface OfRun {
  readonly taskSet: number;
  readonly copy: number;
}

/**
 * Why a task set marked a partition as finished without running it: the stage's `FinishedPartitions` record, a success
 * in another attempt, or a notice that was queued by `DagPort.queueNotice`.
 */
export type MarkSource = "record" | "otherAttempt" | "notice";

export type OutputLossCause = "executorLost" | "hostLost" | "fetchFailure" | "bogus" | "rollback";

export type AttemptEnd = "finished" | "incomplete" | "fetchFailed" | "barrierTaskFailed";

export type TaskFailure =
  Exclude<TaskEnd, { kind: "succeeded" }> | { readonly kind: "executorLost"; readonly counts: boolean };

/** A report of something that happened inside the scheduler, for logs and explanations. A driver may ignore notes. */
export type Note =
  | (OfAttempt & { readonly type: "stageSubmitted"; readonly partitions: Int32Array })
  | (OfAttempt & { readonly type: "stageEnded"; readonly how: AttemptEnd })
  | (OfAttempt & { readonly type: "taskSetRemoved" })
  | (OfTask & { readonly type: "taskMarked"; readonly source: MarkSource })
  | (OfTask & {
      readonly type: "taskSucceeded";
      readonly executor: string;
      /** The `109` of `(109/685)` in Spark's "Finished task" log line. */
      readonly finished: number;
      readonly tasks: number;
    })
  | (OfTask & { readonly type: "taskFailed"; readonly executor: string; readonly failure: TaskFailure })
  | (OfTask & { readonly type: "taskRequeued"; readonly executor: string })
  | (OfTask & { readonly type: "fetchFailureIgnored" | "taskSpeculatable" })
  | (OfOutput & OfRun & { readonly type: "outputRegistered" | "resultAccepted" })
  | { readonly type: "resultDiscarded"; readonly stage: number; readonly partition: number }
  | (OfOutput & { readonly type: "outputLost"; readonly cause: OutputLossCause })
  | { readonly type: "abortIgnored"; readonly stage: number; readonly abort: Aborted };

export type Observer = (note: Note) => void;
