import type { FetchFailure } from "@stagelab/scheduler";
import type { PackedError } from "./packed-error.js";

/** File descriptors of an executor, after the standard three and Node's message channel. */
export const HEARTBEAT_FD = 4;
export const BLACK_BOX_FD = 5;

/** The executor that holds each output of a map stage, or `NOWHERE`. */
export type Locations = Int32Array;
export const NOWHERE = -1;

/** The driver's first message. */
export interface Setup {
  readonly executor: string;
  readonly module: string;
  readonly params: unknown;
  readonly shape: string;
  readonly variant: string;
  readonly scratch: string;
}

/** An executor has one batch at a time. Its tasks are numbered on from those of the batch before. */
export interface Batch {
  /** Stage, attempt and partition, for each task. */
  readonly tasks: Int32Array;
  /** By map stage, where they differ from those last sent. */
  readonly locations: Map<number, Locations>;
}

export type TaskProblem =
  | { readonly kind: "failed" | "diskFull"; readonly error: PackedError }
  | (FetchFailure & { readonly error: PackedError });

/** The batch's first `succeeded` tasks did so, the next one had the `problem`, and the rest never started. */
export interface BatchReport {
  readonly type: "report";
  readonly succeeded: number;
  /** An encoded value for each success. */
  readonly results: Buffer;
  readonly problem: TaskProblem | undefined;
  readonly ms: number;
}

export type ExecutorMessage =
  { readonly type: "ready" } | { readonly type: "notLoaded"; readonly error: PackedError } | BatchReport;

/** Slots of the array that an executor shares with its heartbeat thread. Both hold task numbers. */
export const NEXT_TASK = 0;
export const BATCH_END = 1;

export interface HeartbeatData {
  readonly claims: Int32Array;
  readonly intervalMs: number;
}

/** Set in an executor, under a name that every copy of this package shares. */
export const IN_EXECUTOR = Symbol.for("@stagelab/runtime.executor");
