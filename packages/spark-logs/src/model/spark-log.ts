import type { Journal } from "./journal.js";
import { type TaskTable, UNKNOWN } from "./task-table.js";

/** A place in the journal, and the time there in Unix milliseconds (NaN if the log has no times). */
export interface Moment {
  readonly seq: number;
  readonly time: number;
}

export interface Executor {
  readonly id: string;
  host?: string;
  cores?: number | undefined;
  /** It serves only the stages of its own resource profile. */
  isReserved?: boolean;
  removal?: Moment & { readonly reason: string };
}

export interface Job {
  /** `UNKNOWN` for one that an excerpt only implies. */
  readonly id: number;
  stages: Stage[];
  start?: Moment;
  end?: Moment & { readonly succeeded: boolean; reason?: string | undefined };
}

export interface Stage {
  readonly id: number;
  attempts: Attempt[];
  jobs: Job[];
  /** A driver log names only some. */
  parents: Stage[];
  name: string | undefined;
  isResult: boolean | undefined;
  partitions: number | undefined;
  /** A later job reaches the same map outputs under a new stage id, but through the same RDD. */
  rdd: number | undefined;
  /** A barrier stage, or one with a resource profile, cannot use just any free core. */
  needsSpecialSlots?: boolean;
}

export interface OutputLoss extends Moment {
  readonly cause: "executorLost" | "fetchFailure" | "hostLost" | "bogus";
  readonly executor: number;
}

export interface AttemptEnd extends Moment {
  readonly how: "finished" | "fetchFailed" | "cancelled" | "aborted";
  readonly reason: string;
}

export interface Attempt {
  /** Its position in the log's `attempts`. */
  readonly position: number;
  readonly stage: Stage;
  readonly number: number;
  /** Its rows in the task table, in order of launch. */
  rows: number[];
  tasks: number;
  /** Where the log first speaks of it. That is its submission only if `sawSubmission`. */
  readonly start: Moment;
  readonly sawSubmission: boolean;
  end?: AttemptEnd;
  /** A task reported a fetch failure, so the task set launches nothing more. */
  isZombie: boolean;
  /** The partition of each index, with `UNKNOWN` for some. Absent if they are the same. */
  partitions?: Int32Array;
  /** The partitions that earlier attempts had finished, and whose output was gone when this one began. */
  lost?: Map<number, OutputLoss>;
  /** The partitions that a driver log lists on submission: the first 15. */
  firstPartitions?: readonly number[];
  /** The task set's own count of finished tasks, as a driver log first and last gave it. */
  firstCount?: Moment & { readonly finished: number };
  lastCount?: number;
  /** A driver log said that the task set had completed, and nothing had failed or cancelled it. */
  taskSetCompleted?: boolean;
}

export type TaskFailure =
  | { readonly kind: "failed"; error: string }
  | { readonly kind: "lost"; readonly error: string; readonly counts: boolean }
  | {
      readonly kind: "fetchFailed";
      /** `UNKNOWN` for a metadata failure. */
      readonly blamed: number;
      readonly mapPartition: number;
      mapStage?: Stage | undefined;
    };

/** Something that the log should hold at that place and does not. */
interface Gap {
  readonly seq: number;
  readonly what: string;
}

/** One application, as an event log or a driver log tells it. */
export interface SparkLog {
  readonly source: "event-log" | "driver-log";
  sparkVersion?: string;
  /** Only the settings that bear on scheduling. A driver log gives a few away by what it does. */
  readonly settings: Map<string, string>;
  readonly executors: Executor[];
  readonly jobs: Map<number, Job>;
  readonly stages: Map<number, Stage>;
  readonly attempts: Attempt[];
  readonly tasks: TaskTable;
  /** By row. */
  readonly failures: Map<number, TaskFailure>;
  readonly journal: Journal;
  readonly gaps: Gap[];
  readonly notes: Set<string>;
  /** Whether the log goes back to the start of the application. */
  hasBeginning: boolean;
  /** Spark excluded executors or hosts after failures, so a free core may have been out of bounds. */
  excludedExecutors: boolean;
  stop?: Moment;
  startTime: number;
  endTime: number;
}

export function partitionOf(attempt: Attempt, index: number): number {
  return attempt.partitions ? (attempt.partitions[index] ?? UNKNOWN) : index;
}

export function attemptOf(log: SparkLog, row: number): Attempt {
  return log.attempts[log.tasks.attempt[row] as number] as Attempt;
}

export function executorAt(log: SparkLog, position: number): Executor {
  return log.executors[position] as Executor;
}

export function attemptName({ stage, number }: Attempt): string {
  return `${stage.id}.${number}`;
}

export function isEnabled(log: SparkLog, setting: string): boolean {
  return log.settings.get(setting)?.trim().toLowerCase() === "true";
}

/** Whether the log is known to come from a release before that one. Vendors' suffixes are ignored. */
export function isBefore(log: SparkLog, release: string): boolean {
  const version = log.sparkVersion?.match(/^\d+\.\d+(\.\d+)?/)?.[0];
  return version !== undefined && version.localeCompare(release, "en", { numeric: true }) < 0;
}

/** Spark 2.4.1 is the only release that carries finished partitions over to a new task set. */
export function keepsFinishedPartitions(log: SparkLog): boolean {
  return isBefore(log, "2.4.2") && !isBefore(log, "2.4.1");
}
