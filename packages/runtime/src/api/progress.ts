interface OfAttempt {
  readonly stage: string;
  readonly attempt: number;
}

interface OfTask extends OfAttempt {
  readonly partition: number;
  readonly executor: string;
}

export type Progress =
  | {
      readonly type: "executorStarted";
      readonly executor: string;
      readonly pid: number;
      /** Holds its shuffle files. */
      readonly directory: string;
    }
  | { readonly type: "executorLost"; readonly executor: string; readonly error: Error }
  | (OfAttempt & { readonly type: "stageStarted"; readonly tasks: number })
  | (OfTask & { readonly type: "taskFinished"; readonly finished: number; readonly tasks: number })
  /** A `fetchFailed` task could not read its input, and does not count against `maxTaskFailures`. */
  | (OfTask & { readonly type: "taskFailed" | "fetchFailed"; readonly error: Error });
