import { formatCount } from "@stagelab/scheduler";
import { jobsOf, resultStages } from "./jobs.js";
import { coresIn } from "./offers.js";
import type { EndStep, Scenario, ScenarioStage, Step } from "./schema.js";
import { parseTaskList } from "./task-list.js";

export const SCENARIO_LIMITS = {
  fileBytes: 64 * 1024 * 1024,
  stages: 10_000,
  jobs: 100,
  /** Over all stages. */
  partitions: 2_000_000,
  /** Over all steps. */
  namedTasks: 10_000_000,
} as const;

function outOfRange(what: string, partition: number | string, { id, partitions }: ScenarioStage): string {
  return `${what} ${partition} is out of range: stage ${id} has partitions 0-${partitions - 1}`;
}

function stageMistake(
  stage: ScenarioStage,
  position: number,
  results: readonly number[],
): string | undefined {
  if (stage.id !== position) return `its id is ${stage.id}, but stages must be numbered from 0 in order`;
  for (const parent of stage.parents) {
    if (parent >= stage.id)
      return `parent ${parent} is not an earlier stage: parents come first, which rules out a cycle`;
    if (results.includes(parent)) return `parent ${parent} is a result stage, which has no map outputs`;
  }
  const stray = Object.keys(stage.prefs ?? {}).find(
    (key) => !/^(0|[1-9]\d*)$/.test(key) || +key >= stage.partitions,
  );
  return stray === undefined ? undefined : outOfRange("prefs: partition", stray, stage);
}

function setupMistake(scenario: Scenario): string | undefined {
  const { stages, jobs = [] } = scenario;
  const partitions = stages.reduce((sum, stage) => sum + stage.partitions, 0);
  const sizes = { stages: stages.length, jobs: jobs.length, partitions };
  for (const what of ["stages", "jobs", "partitions"] as const) {
    const limit = SCENARIO_LIMITS[what];
    if (sizes[what] > limit)
      return `it has ${formatCount(sizes[what])} ${what}; the limit is ${formatCount(limit)}`;
  }
  const results = resultStages(scenario);
  for (const [position, { id, stage, mapStageOnly }] of jobs.entries()) {
    if (id !== position) return `job ${position}: its id is ${id}, but jobs must be numbered from 0 in order`;
    if (stage >= stages.length) return `job ${id}: there is no stage ${stage}`;
    const owners = jobs.filter((job) => job.stage === stage && !job.mapStageOnly);
    if (owners.length > (mapStageOnly ? 0 : 1) && owners[0]?.id !== id)
      return `job ${id}: stage ${stage} is another job's result stage`;
  }
  for (const [position, stage] of stages.entries()) {
    const mistake = stageMistake(stage, position, results);
    if (mistake) return `stage ${position}: ${mistake}`;
  }
  return undefined;
}

interface KnownExecutor {
  readonly host: string;
  alive: boolean;
  dead?: true;
  decommissioning?: true;
}

/** Checks steps without playing them, by tracking which executors and jobs exist at each step. */
class StepChecker {
  submitted = 1;
  private readonly executors = new Map<string, KnownExecutor>();
  private readonly hosts = new Set<string>();
  private dagPaused = false;
  private namedTasks = 0;

  constructor(private readonly scenario: Scenario) {}

  add(id: string, host: string): string | undefined {
    const known = this.executors.get(id);
    if (known?.alive) return `executor "${id}" is already registered`;
    if (known && known.host !== host)
      return `executor "${id}" was on host "${known.host}": give the new one its own id`;
    this.executors.set(id, { host, alive: true });
    this.hosts.add(host);
    return undefined;
  }

  mistake(step: Step): string | undefined {
    switch (step.op) {
      case "offer":
        return coresIn(step)
          .map(([id]) => this.unfit(id, "notDecommissioning"))
          .find(Boolean);
      case "die":
        return this.unfit(step.executor) ?? this.mark(step.executor, { dead: true });
      case "lose":
        return this.unfit(step.executor) ?? this.mark(step.executor, { alive: false });
      case "decommission":
        return (
          this.unfit(step.executor, "notDecommissioning") ??
          this.mark(step.executor, { decommissioning: true })
        );
      case "migrate": {
        const dead = [step.executor, step.to].find((id) => this.executors.get(id)?.dead);
        return (
          this.unfit(step.executor, "decommissioning") ??
          this.unfit(step.to, "notDecommissioning") ??
          (dead && `executor "${dead}" died at an earlier step`)
        );
      }
      case "succeed":
      case "fail":
      case "killed":
        return this.tasksMistake(step);
      case "fetchFail":
        return this.tasksMistake(step) ?? this.fetchMistake(step);
      case "add":
        return this.add(step.executor, step.host);
      case "removeWorker":
        return this.hosts.has(step.host)
          ? undefined
          : `unknown host "${step.host}": no executor has been on it`;
      case "pause":
      case "resume":
        if (step.queue === "dag") this.dagPaused = step.op === "pause";
        return undefined;
      case "submit":
        if (step.job >= jobsOf(this.scenario).length) return `there is no job ${step.job}`;
        if (step.job !== this.submitted++) return "each job after job 0 is submitted once, in order of id";
        return this.dagPaused ? "a job cannot be submitted while dag is paused" : undefined;
      case "cancel":
        return (step.job ?? 0) < this.submitted ? undefined : `job ${step.job} has not been submitted`;
      case "resubmit":
      case "advance":
        return undefined;
    }
  }

  private unfit(id: string, needed?: "decommissioning" | "notDecommissioning"): string | undefined {
    const executor = this.executors.get(id);
    if (!executor) return this.unknown(id);
    if (!executor.alive) return `executor "${id}" was lost at an earlier step`;
    if (needed === "decommissioning" && !executor.decommissioning)
      return `executor "${id}" needs a decommission step first`;
    if (needed === "notDecommissioning" && executor.decommissioning)
      return `executor "${id}" was decommissioned at an earlier step`;
    return undefined;
  }

  private mark(id: string, change: Partial<KnownExecutor>): undefined {
    Object.assign(this.executors.get(id) as KnownExecutor, change);
  }

  private unknown(id: string): string {
    const known = [...this.executors.keys()];
    return `unknown executor "${id}" (known: ${known.slice(0, 8).join(", ") || "none"}${known.length > 8 ? ", …" : ""})`;
  }

  private tasksMistake({ tasks, on }: EndStep): string | undefined {
    if (on !== undefined && !this.executors.has(on)) return this.unknown(on);
    const list = parseTaskList(tasks);
    const stage = this.scenario.stages[list.stage];
    if (!stage) return `there is no stage ${list.stage}`;
    if (list.ranges.length === 0) return "the task list names no partition";
    for (const [first, last] of list.ranges) {
      if (Number.isNaN(first)) return 'tasks must be a task list such as "1.0:0-3,7"';
      if (first > last) return `the range ${first}-${last} runs backwards`;
      if (last >= stage.partitions) return outOfRange("partition", last, stage);
      this.namedTasks += last - first + 1;
    }
    const limit = SCENARIO_LIMITS.namedTasks;
    return this.namedTasks > limit
      ? `the steps name more than ${formatCount(limit)} tasks, which is the limit`
      : undefined;
  }

  private fetchMistake({
    tasks,
    mapStage,
    mapPartition,
    executor,
  }: Step & { op: "fetchFail" }): string | undefined {
    const { stage } = parseTaskList(tasks);
    const parent = this.scenario.stages[mapStage];
    if (!parent || !this.scenario.stages[stage]?.parents.includes(mapStage)) {
      return `mapStage ${mapStage} is not a parent of stage ${stage}`;
    }
    if (mapPartition === undefined && executor === undefined) return undefined;
    if (mapPartition === undefined || executor === undefined)
      return "give both mapPartition and executor, or neither";
    if (mapPartition >= parent.partitions) return outOfRange("mapPartition", mapPartition, parent);
    return this.executors.has(executor) ? undefined : this.unknown(executor);
  }
}

/** Describes the first mistake that the schema cannot catch, such as an unknown executor. Steps are counted from 1. */
export function findMistake(scenario: Scenario): string | undefined {
  const stray = Object.keys(scenario.conf).find((name) => !name.startsWith("spark."));
  if (stray !== undefined) return `conf: "${stray}" is not a Spark setting, whose name starts with "spark."`;
  const inSetup = setupMistake(scenario);
  if (inSetup) return inSetup;
  const checker = new StepChecker(scenario);
  for (const { id, host } of scenario.executors) {
    const mistake = checker.add(id, host);
    if (mistake) return `executors: ${mistake}`;
  }
  for (const [position, step] of scenario.steps.entries()) {
    const mistake = checker.mistake(step);
    if (mistake) return `step ${position + 1} (${step.op}): ${mistake}`;
  }
  return checker.submitted < jobsOf(scenario).length
    ? `job ${checker.submitted} has no submit step`
    : undefined;
}
