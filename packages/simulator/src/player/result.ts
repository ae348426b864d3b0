import type { Aborted, JobOutcome } from "@stagelab/scheduler";

/** What one step made the scheduler do. Empty fields are left out. docs/scenarios.md defines each. */
export interface StepRecord {
  submitted?: string[];
  preFinished?: string[];
  launched?: string[];
  anyOrder?: true;
  speculative?: string[];
  skipped?: string[];
  requeued?: string[];
  killed?: string[];
  outputs?: string[];
  epoch?: number;
  timer?: true;
  jobsEnded?: number[];
  ended?: true;
}

export type JobResult = Exclude<JobOutcome, Aborted> | Omit<Aborted, "partition" | "error">;

export type Outcome =
  | JobResult
  | {
      readonly kind: "hung";
      readonly stranded: string[];
      readonly progress: string[];
      readonly waiting: number[];
    }
  | { readonly kind: "crashed"; readonly error: string; readonly at: string };

/** The result of playing a scenario. A recording of real Spark has these fields and the release. */
export interface ScenarioResult {
  readonly name: string;
  readonly start: StepRecord;
  /** Shorter than the scenario's steps if the run ended early. */
  readonly steps: StepRecord[];
  readonly drain: StepRecord;
  readonly outcome: Outcome;
  /** Only for a scenario that has `jobs`. */
  readonly jobs?: (JobResult | { readonly kind: "unfinished" })[];
}
