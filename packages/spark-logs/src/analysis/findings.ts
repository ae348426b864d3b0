import type { CauseId } from "../errors/causes.js";
import type { LoggedError } from "../errors/logged-error.js";
import type { Attempt, Job, Moment, SparkLog } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { queryName } from "./wording.js";

export type Verdict = "succeeded" | "suspect" | "running" | "hung" | "aborted" | "inconclusive";

export const WORST_FIRST: readonly Verdict[] = [
  "hung",
  "aborted",
  "suspect",
  "inconclusive",
  "running",
  "succeeded",
];

/** Whether the verdict stands even though a job's result cannot be trusted. */
export const isWorseThanSuspect = (verdict: Verdict): boolean =>
  WORST_FIRST.indexOf(verdict) < WORST_FIRST.indexOf("suspect");

/** The root of a chain of exceptions. */
export interface RootCause {
  readonly kind: CauseId;
  readonly message: string;
  /** The user's own file and line. */
  readonly location: string | undefined;
  /** The top of the JVM's stack. */
  readonly frames: readonly string[];
}

/** What every finding has. */
export interface FindingBase {
  /** Null, with `attempt`, for a finding that concerns no stage. */
  readonly stage: number | null;
  readonly attempt: number | null;
  /** The stage's call site. */
  readonly stageName: string | undefined;
  readonly job: number | undefined;
  /** The SQL execution or the streaming query. */
  readonly query: string | undefined;
  /** When it went wrong, in Unix milliseconds, if the log has times. A driver log's are read as if in UTC. */
  readonly time: number | undefined;
  readonly tasks: number;
  /** How many of them were launched at least once. */
  readonly launched: number;
  /** The partitions that the stage waits for in vain, as far as the log names them. */
  readonly stranded: readonly number[];
  readonly summary: string;
  readonly evidence: readonly string[];
  /** Empty, as is `advice`, for an error of which nothing is known. */
  readonly cause: string;
  readonly advice: readonly string[];
  /** For a known fault of Spark: its id in `stagelab list faults`. */
  readonly fault?: string | undefined;
  readonly error?: RootCause | undefined;
  /** For a failure: whether the application went on to other work. */
  readonly handled?: boolean;
}

export interface Blamed {
  readonly executor: string;
  readonly host: string | undefined;
  readonly fetchFailures: number;
}

export type Finding = FindingBase &
  (
    | {
        readonly kind: "stranded-partitions";
        /** More than the length of `stranded` if an excerpt does not name them all. */
        readonly strandedCount: number;
        /** The executors that held the lost outputs. */
        readonly executors: readonly string[];
      }
    | { readonly kind: "idle-stage"; readonly idleSeconds: number }
    | {
        readonly kind: "stage-attempts-exhausted";
        readonly limit: number;
        /** Absent before Spark 2.2, where the limit is fixed. */
        readonly setting: string | undefined;
        readonly blamed: readonly Blamed[];
      }
    | {
        readonly kind: "task-failures";
        readonly partition: number | undefined;
        readonly failures: number;
        readonly firstError: string;
        /** Whether the error is that of a piped command. */
        readonly piped: boolean;
      }
    | { readonly kind: "failing-task"; readonly partition: number | undefined; readonly failures: number }
    | {
        readonly kind: "slow-task";
        readonly partition: number | undefined;
        readonly executor: string;
        readonly host: string | undefined;
        readonly seconds: number;
        readonly medianSeconds: number;
      }
    | { readonly kind: "no-executors" | "barrier-wait"; readonly waitedSeconds: number }
    | {
        readonly kind: "waiting-stage";
        readonly waitsFor: "profile" | "larger-executor" | "free-core" | "barrier-slots";
        readonly waitedSeconds: number;
      }
    | { readonly kind: "mixed-runs"; readonly partition: number }
    | { readonly kind: "slow-submission"; readonly stalledSeconds: number }
    | {
        readonly kind:
          | "barrier-slots"
          | "job-failed"
          | "query-failed"
          | "stream-failed"
          | "unfinished-query"
          | "driver-error"
          | "driver-memory";
      }
  );

/** A finding, with what it means for the verdict and where it is in the model. */
export interface Found {
  readonly finding: Finding;
  /** The sentence for the first line of the diagnosis, should this finding lead. */
  readonly headline: string;
  readonly attempt?: Attempt | undefined;
  /** Absent if the job went on, or may yet. */
  readonly verdict?: "hung" | "aborted" | "suspect" | undefined;
}

export interface Failure extends Found {
  readonly moment: Moment;
  readonly error: LoggedError | undefined;
}

/** The log hints at a hang and cannot show one. */
export interface Suspicion {
  readonly missing: string;
}

type Subject = Omit<FindingBase, "summary" | "evidence" | "cause" | "advice">;

export function subjectOf(
  { tasks }: SparkLog,
  attempt: Attempt | undefined,
  time: number | undefined,
  job = attempt && jobOf(attempt),
): Subject {
  return {
    stage: attempt?.stage.id ?? null,
    attempt: attempt?.number ?? null,
    stageName: attempt?.stage.name || undefined,
    job: job && job.id >= 0 ? job.id : undefined,
    query: job?.query && queryName(job.query),
    time: time || undefined,
    tasks: attempt?.tasks ?? 0,
    launched: new Set(attempt?.rows.map((row) => tasks.index[row])).size,
    stranded: [],
  };
}

/** The oldest job that was waiting for the attempt. */
export function jobOf({ stage, start }: Attempt): Job | undefined {
  return stage.jobs.find(({ end }) => !end || end.seq > start.seq) ?? stage.jobs.at(-1);
}

/** The job of that attempt. Without one, the last job that had a retry, or else the last job. */
export function affectedJob(log: SparkLog, subject: Attempt | undefined): Job | undefined {
  const attempt = subject ?? log.attempts.findLast(({ number }) => number > 0) ?? log.attempts.at(-1);
  if (!attempt) return undefined;
  return (
    jobOf(attempt) ?? {
      id: UNKNOWN,
      stages: [attempt.stage],
      start: undefined,
      end: undefined,
      query: undefined,
    }
  );
}
