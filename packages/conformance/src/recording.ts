import type { Scenario, ScenarioResult, StepRecord } from "@stagelab/simulator";

export interface SparkRecord extends StepRecord {
  /** The offer took only some tasks of a group that Spark had queued in hash-table order. */
  anyChoice?: true;
}

export interface SparkResult extends ScenarioResult {
  readonly spark: string;
  readonly steps: SparkRecord[];
  readonly drain: SparkRecord;
}

/** A script, and what one release of Spark did with it. */
export interface Recording {
  readonly scenario: Scenario;
  readonly result: SparkResult;
}
