import type { FetchFailure } from "@stagelab/scheduler";
import type { JobIdentity } from "../api/job-registry.js";
import type { PackedError } from "./packed-error.js";
import type { TaskRange } from "./task-ranges.js";

/** File descriptors of an executor, after the standard three and Node's message channel. */
export const WATCHDOG_FD = 4;
export const BLACK_BOX_FD = 5;

/** In an executor's folder: Node's report of a fatal error. */
export const FATAL_REPORT = "fatal-error.json";

/** The registered run of each output of a map stage. Its executor is `NOWHERE` if there is none. */
export type Locations = Readonly<Record<"executor" | "taskSet" | "copy", Int32Array>>;
export const NOWHERE = -1;

/** The driver's first message. */
export interface Setup {
  readonly executor: string;
  readonly job: JobIdentity;
  /** The driver's arguments. */
  readonly args: readonly string[];
  /** Encoded. */
  readonly params: Buffer;
  readonly shape: string;
  /** The variant, unless it has the usual pipe. */
  readonly pipeOf: string | undefined;
  readonly scratch: string;
}

/** An executor has one batch at a time. Its tasks are numbered on from those of the batch before. */
export interface Batch {
  readonly tasks: readonly TaskRange[];
  readonly size: number;
  /** Record each task's start, and wait for its writes before the next, so that a crash can be laid on one task. */
  readonly traced: boolean;
  /** By map stage, where they differ from those last sent. */
  readonly locations: Map<number, Locations>;
}

/** The driver's last message, if the job succeeds. */
export const FINISH = "finish";
/** The driver's last message, if the job fails. It may come while a task runs. */
export const STOP = "stop";

export type TaskProblem =
  | { readonly kind: "failed" | "diskFull" | "unsendable"; readonly error: PackedError }
  | (FetchFailure & { readonly error: PackedError });

/** The batch's first `succeeded` tasks did so, the next one had the `problem`, and the rest never started. */
export interface BatchReport {
  readonly type: "report";
  readonly succeeded: number;
  /** An encoded value for each success: a result, or the checksum of a map output. */
  readonly results: Buffer;
  readonly problem: TaskProblem | undefined;
  readonly ms: number;
  /** Nothing that this batch or an earlier one started is unfinished. Otherwise a `settled` message may follow. */
  readonly settled: boolean;
}

export type ExecutorMessage =
  | { readonly type: "ready" | "settled" | "finished" }
  | { readonly type: "notLoaded" | "paramsChanged"; readonly error: PackedError }
  | BatchReport;

/** Set in an executor, under a name that every copy of this package shares. It holds the jobs defined there. */
export const IN_EXECUTOR = Symbol.for("@stagelab/runtime.executor");
