import type { LoggedError } from "../errors/logged-error.js";
import type { DriverReports, Query, Stop, Stream } from "./application.js";
import type { Journal } from "./journal.js";
import { firstWhere, type PartitionList } from "./partition-list.js";
import type { TaskTable } from "./task-table.js";

/** A place in the journal, and the time there in Unix milliseconds (NaN if the log has no times). */
export interface Moment {
  readonly seq: number;
  readonly time: number;
}

export interface Executor {
  readonly id: string;
  host?: string;
  cores?: number | undefined;
  /** It serves only the stages of its own resource profile. The default one is 0. */
  profile?: number;
  /** It registered with the driver, or ran a task. One that died at launch did neither. */
  cameUp?: boolean;
  removal?: Moment & { readonly reason: string };
}

export interface Job {
  /** Negative for one that an excerpt only implies. */
  readonly id: number;
  stages: Stage[];
  start: Moment | undefined;
  end: JobEnd | undefined;
  /** Only an event log ties a job to its query. */
  query: Query | undefined;
  /** It only fills a shuffle, as each job of an adaptive query but the last does. Known from a driver log. */
  isMapStageJob?: boolean;
}

export interface JobEnd extends Moment {
  readonly succeeded: boolean;
  /** On one line. For an abort, the scheduler's words without the task's error. */
  reason?: string | undefined;
  error?: LoggedError;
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
  profile?: number;
  isBarrier?: boolean;
  /** Spark's own view of whether a rerun gives other output. Absent if the log does not say. */
  isIndeterminate?: boolean;
  requeues?: Requeue[];
}

/** An executor's loss turned a finished task into an unfinished one. */
export interface Requeue extends Moment {
  readonly partition: number;
  /** The run that was lost. `UNKNOWN` in a driver log. */
  readonly row: number;
}

/** Bytes and milliseconds, from Spark's task metrics. */
export interface Workload {
  readonly readBytes: number;
  readonly spilledBytes: number;
  readonly cpuMs: number;
  readonly gcMs: number;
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
  end: AttemptEnd | undefined;
  /** A task reported a fetch failure, so the task set launches nothing more. */
  isZombie: boolean;
  /** Absent if each index is its own partition. */
  partitions?: PartitionList;
  /** The partitions that earlier attempts had finished, and whose output was gone when this one began. */
  lost?: Map<number, OutputLoss>;
  /** The partitions that a driver log lists on submission: the first 15. */
  firstPartitions?: readonly number[];
  /** The task set's own count of finished tasks, as a driver log first and last gave it. */
  firstCount?: Moment & { readonly finished: number };
  lastCount?: number;
  /** A driver log said that the task set had completed, and nothing had failed or cancelled it. */
  taskSetCompleted?: boolean;
  /** Where a driver log says that the DAG scheduler ignored the task set's abort. */
  abortIgnored?: Moment;
  /** The call of `barrier()` that a driver log shows unfinished, with the rows that have made it. */
  sync?: { readonly time: number; readonly expected: number; readonly arrived: Set<number> } | undefined;
  /** The metrics of its longest task, if that was long, and what all its tasks read. Only an event log has them. */
  longest?: Workload & { readonly row: number; readonly ms: number; stageReadBytes?: number };
}

export type TaskFailure =
  | { readonly kind: "failed"; readonly error: LoggedError }
  | { readonly kind: "lost"; readonly error: LoggedError; readonly counts: boolean }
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
  /** Where it was read. */
  file: string;
  sparkVersion?: string;
  name?: string | undefined;
  id?: string | undefined;
  /** YARN may run an application several times under one id. */
  attempt?: number | undefined;
  /** It has an exception or Spark's lines, but nothing of a driver. An executor's log is one. */
  isScrap?: boolean;
  /** Only the settings that bear on scheduling or on advice. A driver log gives a few away by what it does. */
  readonly settings: Map<string, string>;
  readonly executors: Executor[];
  /** What each resource profile asks of an executor, in words. Only an event log has it. */
  readonly profiles: Map<number, string>;
  readonly jobs: Map<number, Job>;
  /** Where the journal has the start of each job that succeeded and is no longer in `jobs`. */
  readonly forgottenJobs: number[];
  readonly stages: Map<number, Stage>;
  readonly attempts: Attempt[];
  /** The SQL executions that failed or have not ended. */
  readonly queries: Map<number, Query>;
  /** By run id. */
  readonly streams: Map<string, Stream>;
  readonly driver: DriverReports;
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
  stop?: Stop;
  /** The last time that a job or a query began. */
  lastWorkStart?: Moment;
  startTime: number;
  endTime: number;
  /** The present, on the log's clock, if the user gave it for a log that has not ended. */
  now?: number;
}

/** Whether something is missing between those places in the journal. */
export function hasGap({ gaps }: SparkLog, after: number, before = Number.POSITIVE_INFINITY): boolean {
  return (gaps[firstWhere(gaps, ({ seq }) => seq > after)]?.seq ?? before) < before;
}

export function partitionOf(attempt: Attempt, index: number): number {
  return attempt.partitions ? attempt.partitions.partitionAt(index) : index;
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

/** Whether the log is known to come from a release before that one. Vendors' suffixes are ignored. */
export function isBefore(log: SparkLog, release: string): boolean {
  const version = log.sparkVersion?.match(/^\d+\.\d+(\.\d+)?/)?.[0];
  return version !== undefined && version.localeCompare(release, "en", { numeric: true }) < 0;
}

/** Spark 2.4.1 is the only release that carries finished partitions over to a new task set. */
export function keepsFinishedPartitions(log: SparkLog): boolean {
  return isBefore(log, "2.4.2") && !isBefore(log, "2.4.1");
}
