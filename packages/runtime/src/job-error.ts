import { type Aborted, explainHang, type Hang } from "@stagelab/scheduler";
import { nameOf, type Plan } from "./plan.js";

export type JobFailure =
  | {
      readonly kind: "taskFailures";
      readonly stage: string;
      readonly partition: number;
      readonly limit: number;
    }
  | { readonly kind: "stageAttempts"; readonly stage: string; readonly limit: number }
  | { readonly kind: "executorFailures"; readonly limit: number }
  | { readonly kind: "hung"; readonly hang: Hang }
  | { readonly kind: "scratch"; readonly directory: string }
  | { readonly kind: "notLoaded" };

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

export function abortedError(plan: Plan, aborted: Aborted, cause: Error | undefined): JobError {
  const { reason: kind, limit, partition = 0 } = aborted;
  const stage = nameOf(plan, aborted.stage);
  if (kind === "stageAttempts") {
    const summary = `stage "${stage}" reached maxConsecutiveAttempts (${limit}) through fetch failures`;
    return new JobError({ kind, stage, limit }, summary, cause);
  }
  const summary = `partition ${partition} of stage "${stage}" reached maxTaskFailures (${limit})`;
  return new JobError({ kind, stage, partition, limit }, summary, cause);
}

export function hungError(plan: Plan, hang: Hang): JobError {
  const names = hang.stuck.map(({ stage }) => ` Stage ${stage} is "${nameOf(plan, stage)}".`).join("");
  return new JobError({ kind: "hung", hang }, `the job is hung.${names}\n${explainHang(hang)}`);
}

export const isDiskFull = ({ code }: NodeJS.ErrnoException): boolean =>
  code === "ENOSPC" || code === "EDQUOT";

export function scratchError(directory: string, cause: Error): JobError {
  const summary = isDiskFull(cause)
    ? `the disk that holds ${directory} is full; free some space or set scratchDirectory`
    : `scratch files cannot be written in ${directory}`;
  return new JobError({ kind: "scratch", directory }, summary, cause);
}
