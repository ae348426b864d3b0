import type { Attempt, Job, SparkLog } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";

export type Verdict = "succeeded" | "running" | "hung" | "aborted" | "inconclusive";

/** What every finding has. */
export interface FindingBase {
  readonly stage: number;
  readonly attempt: number;
  /** The stage's call site. */
  readonly stageName: string | undefined;
  readonly job: number | undefined;
  /** When it went wrong, in Unix milliseconds, if the log has times. A driver log's are read as if in UTC. */
  readonly time: number | undefined;
  readonly tasks: number;
  /** How many of them were launched at least once. */
  readonly launched: number;
  /** The partitions that the stage waits for in vain, as far as the log names them. */
  readonly stranded: readonly number[];
  readonly summary: string;
  readonly evidence: readonly string[];
  readonly cause: string;
  readonly advice: readonly string[];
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
    | { readonly kind: "slow-submission"; readonly stalledSeconds: number }
  );

/** A finding, with what it means for the verdict and where it is in the model. */
export interface Found {
  readonly finding: Finding;
  readonly attempt: Attempt;
  /** Absent if the job went on. */
  readonly verdict?: "hung" | "aborted";
}

/** The log hints at a hang and cannot show one. */
export interface Suspicion {
  readonly missing: string;
}

type Subject = Omit<FindingBase, "summary" | "evidence" | "cause" | "advice">;

export function subjectOf({ tasks }: SparkLog, attempt: Attempt, time: number | undefined): Subject {
  const seen = new Uint8Array(attempt.tasks);
  for (const row of attempt.rows) seen[tasks.index[row] as number] = 1;
  const job = jobOf(attempt)?.id;
  return {
    stage: attempt.stage.id,
    attempt: attempt.number,
    stageName: attempt.stage.name || undefined,
    job: job === UNKNOWN ? undefined : job,
    time: time || undefined,
    tasks: attempt.tasks,
    launched: seen.reduce((sum, one) => sum + one, 0),
    stranded: [],
  };
}

/** The oldest job that was waiting for the attempt. */
function jobOf({ stage, start }: Attempt): Job | undefined {
  return stage.jobs.find(({ end }) => !end || end.seq > start.seq) ?? stage.jobs.at(-1);
}

/** The job of the finding. Without one, the last job that had a retry, or else the last job. */
export function affectedJob(log: SparkLog, found: Found | undefined): Job | undefined {
  const attempt = found?.attempt ?? log.attempts.findLast(({ number }) => number > 0) ?? log.attempts.at(-1);
  return attempt && (jobOf(attempt) ?? { id: UNKNOWN, stages: [attempt.stage] });
}
