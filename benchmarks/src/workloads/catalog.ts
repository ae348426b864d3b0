import { type Fault, faults } from "@stagelab/faults";
import type { RunWorkload } from "./workload.js";

interface Sizes {
  readonly usual: number;
  readonly min: number;
  readonly max: number;
  /** Generously, how long a list that scans takes at the usual size. It only decides when a forecast is made. */
  readonly scanSeconds?: number;
}

export type Workload = {
  readonly name: string;
  readonly summary: string;
  /** A `cost` or `fault` workload compares the variants. A `shape` runs by default on `patched` alone. */
  readonly kind: "cost" | "fault" | "shape";
  /** Starts real executors, so one run is all that it gets. */
  readonly live?: true;
} & (
  | { readonly sizes: Sizes; readonly load: () => Promise<{ run: RunWorkload }> }
  | { readonly sizes?: undefined; readonly load: () => Promise<{ run: RunWorkload; TASKS: number }> }
);

const ONE_STAGE: Sizes = { usual: 200_000, min: 1, max: 50_000_000, scanSeconds: 40 };
const SPREAD_STAGE: Sizes = { ...ONE_STAGE, scanSeconds: 1 };

const playing = async (scenario: string) => (await import("./faults/scenario.js")).playing(scenario);

export const workloads: readonly Workload[] = [
  {
    name: "submit",
    summary: "submits a stage with no preferences, until its first task has launched",
    kind: "cost",
    sizes: ONE_STAGE,
    load: () => import("./cost/submit.js"),
  },
  {
    name: "submit-local",
    summary: "submits a stage whose tasks each prefer one of 200 executors",
    kind: "cost",
    sizes: SPREAD_STAGE,
    load: () => import("./cost/submit-local.js"),
  },
  {
    name: "complete",
    summary: "runs a stage with preferences to its end on 200 executors, with tasks that finish at once",
    kind: "cost",
    sizes: SPREAD_STAGE,
    load: () => import("./cost/complete.js"),
  },
  {
    name: "stragglers",
    summary: "launches speculative copies of a quarter of a stage's tasks",
    kind: "cost",
    sizes: { usual: 200_000, min: 4, max: 10_000_000, scanSeconds: 100 },
    load: () => import("./cost/stragglers.js"),
  },
  {
    name: "executor-loss",
    summary: "loses an executor when the middle stage of three is 42% done",
    kind: "fault",
    sizes: { usual: 200_000, min: 100, max: 10_000_000, scanSeconds: 1 },
    load: () => import("./faults/executor-loss.js"),
  },
  {
    name: "rolling-restart",
    summary: "ends six attempts of a stage in a fetch failure, with the limit set to 20",
    kind: "fault",
    load: () => import("./faults/rolling-restart.js"),
  },
  {
    name: "pipe-failure",
    summary: "pipes lines through a real child from an input that throws midway",
    kind: "fault",
    sizes: { usual: 200_000, min: 1, max: 10_000_000 },
    load: () => import("./faults/pipe-failure.js"),
  },
  {
    name: "task-copies",
    summary: "loses the executor of a failed copy of a task that has since finished elsewhere",
    kind: "fault",
    load: () => playing("spark-30325-failed-copy"),
  },
  {
    name: "random-output",
    summary: "loses an executor in the last stage of three, when the first has random output",
    kind: "fault",
    sizes: { usual: 20_000, min: 100, max: 2_000_000, scanSeconds: 0.01 },
    load: () => import("./faults/random-output.js"),
  },
  {
    name: "live-executor-loss",
    summary: "kills a real executor during the middle stage of a word count",
    kind: "fault",
    live: true,
    load: () => import("./live/live-executor-loss.js"),
  },
  {
    name: "live-pipe",
    summary: "pipes a shuffle whose file has gone from a live executor",
    kind: "fault",
    live: true,
    load: () => import("./live/live-pipe.js"),
  },
  {
    name: "live-random-output",
    summary: "kills a live executor that holds salted rows, after the first result",
    kind: "fault",
    live: true,
    load: () => import("./live/live-random-output.js"),
  },
  {
    name: "schedule",
    summary: "runs a stage with no preferences to its end, with tasks that finish at once",
    kind: "shape",
    sizes: ONE_STAGE,
    load: () => import("./shapes/schedule.js"),
  },
  {
    name: "wide-stage",
    summary: "runs 5 million tasks in one map stage",
    kind: "shape",
    sizes: { usual: 5_000_000, min: 2, max: 50_000_000, scanSeconds: 25_000 },
    load: () => import("./shapes/wide-stage.js"),
  },
  {
    name: "executor-churn",
    summary: "loses and replaces 10,000 executors, one by one",
    kind: "shape",
    sizes: { usual: 200_000, min: 100, max: 10_000_000, scanSeconds: 40 },
    load: () => import("./shapes/executor-churn.js"),
  },
  {
    name: "chain",
    summary: "runs a chain of 10,000 one-task stages",
    kind: "shape",
    sizes: { usual: 10_000, min: 1, max: 1_000_000 },
    load: () => import("./shapes/chain.js"),
  },
  {
    name: "diamonds",
    summary: "runs a ladder of 1,000 diamonds of one-task stages",
    kind: "shape",
    sizes: { usual: 3001, min: 1, max: 1_000_000 },
    load: () => import("./shapes/diamonds.js"),
  },
  {
    name: "many-jobs",
    summary: "runs 10,000 jobs of 10 tasks at once",
    kind: "shape",
    sizes: { usual: 100_000, min: 10, max: 2_000_000 },
    load: () => import("./shapes/many-jobs.js"),
  },
  {
    name: "failing-tasks",
    summary: "runs a stage in which every task fails three times",
    kind: "shape",
    sizes: { usual: 200_000, min: 1, max: 10_000_000, scanSeconds: 200 },
    load: () => import("./shapes/failing-tasks.js"),
  },
];

export function findWorkload(name: string): Workload | undefined {
  return workloads.find((workload) => workload.name === name);
}

/** The faults whose records name this workload. */
export const faultsShownBy = (name: string): Fault[] => faults.filter(({ workload }) => workload === name);
