import type { Hang } from "@stagelab/scheduler";

export type JobFailure =
  | {
      readonly kind: "taskFailures";
      readonly stage: string;
      readonly partition: number;
      readonly limit: number;
    }
  | { readonly kind: "stageAttempts"; readonly stage: string; readonly limit: number }
  | { readonly kind: "indeterminate"; readonly stage: string }
  | { readonly kind: "executorFailures"; readonly limit: number }
  | { readonly kind: "hung"; readonly hang: Hang }
  | { readonly kind: "scratch"; readonly directory: string }
  | { readonly kind: "unsendable" | "outOfMemory"; readonly stage: string; readonly partition: number }
  | { readonly kind: "notLoaded" | "uncaught" | "paramsChanged" };

/** Why a job gave no result. `cause` is the last error behind it, with the message and stack it was thrown with. */
export class JobError extends Error {
  override readonly name = "JobError";

  constructor(
    readonly failure: JobFailure,
    summary: string,
    cause?: Error,
  ) {
    super(cause ? `${summary}: ${cause.message}` : summary, cause && { cause });
  }
}

export const isDiskFull = ({ code }: NodeJS.ErrnoException): boolean =>
  code === "ENOSPC" || code === "EDQUOT";

export function scratchError(directory: string, cause: Error): JobError {
  const summary = isDiskFull(cause)
    ? `the disk that holds ${directory} is full; free some space or set scratchDirectory`
    : `scratch files cannot be written in ${directory}`;
  return new JobError({ kind: "scratch", directory }, summary, cause);
}
