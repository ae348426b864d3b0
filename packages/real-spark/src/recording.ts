import type { Scenario, ScenarioResult, StepRecord } from "@stagelab/simulator";

export interface SparkRecord extends StepRecord {
  /** The offer took only some tasks of a group that Spark had queued in hash-table order. */
  anyChoice?: true;
  /** Hash-table order may have decided which locality levels a task set waits at from here on. */
  anyLevels?: true;
}

export interface SparkResult extends ScenarioResult {
  readonly spark: string;
  readonly steps: SparkRecord[];
  readonly drain: SparkRecord;
  /** A job succeeded on two runs of one random partition. */
  readonly mixed?: true;
  /** The outcome is `hung` because the drain gave up, while tasks were still launching. */
  readonly endless?: true;
  /** What the schedulers still held once every job and every task had ended. */
  readonly retained?: readonly ("taskSets" | "stages" | "jobs")[];
}

/** A script, and what one release of Spark did with it. */
export interface Recording {
  readonly scenario: Scenario;
  readonly result: SparkResult;
}
