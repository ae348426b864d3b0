import type {
  Hang,
  JobOutcome,
  JobSpec,
  LossReason,
  Observer,
  SettingsInput,
  Task,
} from "@stagelab/scheduler";
import type { Violation } from "../checkers/violation.js";

export interface ExecutorPlan {
  readonly id: string;
  readonly host: string;
  readonly cores: number;
}

/** A virtual time, or the moment at which that many tasks of a stage attempt have succeeded. */
export type Moment =
  | { readonly atMs: number }
  | { readonly stage: number; readonly attempt: number; readonly succeeded: number };

export type ClusterFault = { readonly when: Moment } & (
  | {
      /** Its tasks stop, and its files go unless a shuffle service has them. The driver finds out later. */
      readonly kind: "executorDies";
      readonly executor: string;
      readonly noticedAfterMs: number;
      /** `crash` by default. */
      readonly reason?: LossReason;
    }
  | { readonly kind: "executorJoins"; readonly executor: ExecutorPlan }
  /** Every task that is running there throws. */
  | { readonly kind: "tasksThrow"; readonly executor: string }
);

/** Everything that decides a run. The same plan gives the same run. */
export interface ClusterPlan {
  readonly job: JobSpec;
  readonly executors: readonly ExecutorPlan[];
  readonly settings?: SettingsInput;
  /** Stages whose output differs on each run although they are not declared `indeterminate`. */
  readonly randomStages?: readonly number[];
  readonly seed: number;
  /** Each task takes a time drawn evenly from this range. */
  readonly taskMs: { readonly min: number; readonly max: number };
  readonly faults?: readonly ClusterFault[];
}

export type ClusterTaskEnd = "succeeded" | "failed" | "fetchFailed" | "lost" | "killed";

/** Records a timeline of the run. `TimelineRecorder` from `@stagelab/report` implements it. */
export interface ClusterRecorder {
  /** Returns the row to give to `ended`. */
  launched(task: Task, time: number): number;
  ended(row: number, outcome: ClusterTaskEnd, time: number): void;
  mark(kind: "executorLost" | "fetchFailure", time: number, label: string, executor: string): void;
}

export interface ClusterWatchers {
  readonly recorder?: ClusterRecorder | undefined;
  readonly observer?: Observer | undefined;
}

export type ClusterOutcome =
  | JobOutcome
  | { readonly kind: "hung"; readonly hang: Hang }
  | { readonly kind: "crashed"; readonly message: string }
  /** Every executor is gone. The job cannot go on, but that is not a hang of the scheduler. */
  | { readonly kind: "starved" };

export interface ClusterRun {
  readonly outcome: ClusterOutcome;
  /** The virtual time of the job's end, or of the last thing that happened. */
  readonly endMs: number;
  /** By stage, how many times each partition succeeded. The simulated executors count this, not the scheduler. */
  readonly successes: ReadonlyMap<number, Uint32Array>;
  /** Present if the job succeeded on two runs of one random partition. */
  readonly violation?: Violation;
}
