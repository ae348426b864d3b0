import {
  byName,
  formatTask,
  formatTasks,
  type Harness,
  playScenario,
  type Scenario,
  type ScenarioResult,
  type StepRecord,
  type Subject,
  tasksOf,
} from "@stagelab/simulator";
import type { Bridge } from "./bridge.js";
import type { HashOrderFlags } from "./report.js";

export type SparkRecord = StepRecord & HashOrderFlags;

const RETAINED = ["taskSets", "stages", "jobs"] as const;

export interface SparkResult extends ScenarioResult {
  readonly spark: string;
  readonly steps: SparkRecord[];
  readonly drain: SparkRecord;
  /** A job succeeded on two runs of one random partition. */
  readonly mixed?: true;
  /** The outcome is `hung` because the drain gave up, while tasks were still launching. */
  readonly endless?: true;
  /** What the schedulers still held once every job and every task had ended. */
  readonly retained?: readonly (typeof RETAINED)[number][];
}

/** A script, and what one release of Spark did with it. */
export interface Recording {
  readonly scenario: Scenario;
  readonly result: SparkResult;
}

/** Sorted, with each task once however many of its copies are listed. */
function distinct(lists: readonly string[]): string[] {
  const tasks = lists.flatMap((list) => [...tasksOf(list)]);
  return formatTasks([...new Map(tasks.map((task) => [formatTask(task), task])).values()].sort(byName));
}

function withFlags(record: StepRecord, flags: HashOrderFlags = {}): SparkRecord {
  const { launched, killed } = record;
  const sorted =
    flags.anyOrder && launched && formatTasks(launched.flatMap((list) => [...tasksOf(list)]).sort(byName));
  return {
    ...record,
    ...flags,
    ...(sorted && { launched: sorted }),
    ...(killed && { killed: distinct(killed) }),
  };
}

/** Plays a scenario on Spark, and adds to its result what only a recording has. */
export function recordOn(scenario: Scenario, subject: Subject, spark: string): SparkResult {
  let harness!: Harness;
  const flags: HashOrderFlags[] = [];
  const { result, violation } = playScenario(scenario, subject, {
    watcher: {
      event(_, own) {
        harness = own;
      },
    },
    beforeStep(index) {
      flags[index] = {};
      (harness.scheduler as Bridge).hashOrder = flags[index];
    },
  });
  const { anyLevels } = flags[scenario.steps.length] ?? {};
  const wasWoundDown = !harness.crash && harness.hasWorkingExecutor;
  const held = wasWoundDown ? harness.scheduler.retained?.() : undefined;
  const retained = RETAINED.filter((what) => held?.[what]);
  return {
    ...result,
    spark,
    steps: result.steps.map((record, index) => withFlags(record, flags[index])),
    drain: withFlags(result.drain, anyLevels && { anyLevels }),
    ...(violation?.kind === "mixed-outputs" && { mixed: true }),
    ...(violation?.kind === "endless" && { endless: true }),
    ...(retained.length > 0 && { retained }),
  };
}
