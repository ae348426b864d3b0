import {
  type Command,
  describeHang,
  type Hang,
  History,
  InputError,
  type Task,
  type TaskEnd,
  type Variant,
} from "@stagelab/scheduler";
import type { Scenario, Step } from "../scenario/schema.js";
import { formatTask, type TaskName, tasksOf } from "../scenario/task-list.js";
import { Invariants, type Violation } from "./invariants.js";
import { RequeuedGroups } from "./requeued-groups.js";
import type { ScenarioResult, StepRecord } from "./result.js";
import { ScriptedCluster, SUCCEEDED, THREW } from "./scripted-cluster.js";
import { StepRecorder } from "./step-recorder.js";
import { crashedVerdict, hungVerdict, jobResult } from "./verdict.js";
import { allOf, type Watcher } from "./watcher.js";

export interface PlayOptions {
  /** Whether records list `outputs`, which can be long at every step. Default: true. */
  readonly outputs?: boolean;
  /** Sees the run up to its end. */
  readonly watcher?: Watcher;
  /** Called before each step with its index, and before the drain with the number of steps. */
  readonly beforeStep?: (index: number) => void;
}

export interface Playback {
  readonly result: ScenarioResult;
  readonly hang: Hang | undefined;
  /** The first invariant that the run broke, explained. A hang or a crash is one. */
  readonly violation: Violation | undefined;
  /** The index of the first offer that took only some of the tasks that one executor loss put back. */
  readonly hashOrderStep: number | undefined;
}

/** Finds a running task by its name in a step. Of two copies, the older comes first. */
class TasksByName implements Watcher {
  private readonly copies = new Map<string, Task[]>();

  commands(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type !== "launch") continue;
      const name = formatTask(command.task);
      this.copies.set(name, [...(this.copies.get(name) ?? []), command.task]);
    }
  }

  take(name: TaskName, running: ReadonlySet<Task>): Task | undefined {
    const key = formatTask(name);
    const [oldest, ...others] = this.copies.get(key)?.filter((task) => running.has(task)) ?? [];
    if (others.length > 0) this.copies.set(key, others);
    else this.copies.delete(key);
    return oldest;
  }
}

function endOf(step: Step & { tasks: string }): TaskEnd {
  if (step.op !== "fetchFail") return step.op === "succeed" ? SUCCEEDED : THREW;
  const { mapStage, mapPartition: partition, executor } = step;
  const blamed = partition === undefined || executor === undefined ? undefined : { partition, executor };
  return { kind: "fetchFailed", mapStage, blamed };
}

function apply(step: Step, cluster: ScriptedCluster, tasks: TasksByName, recorder: StepRecorder): void {
  switch (step.op) {
    case "offer":
      cluster.offer(step.executor, step.cores);
      break;
    case "lose":
      cluster.lose(step.executor, step.reason ?? "crash");
      break;
    case "add":
      cluster.add(step.executor, step.host);
      break;
    case "removeWorker":
      cluster.removeWorker(step.host);
      break;
    case "resubmit":
      cluster.fireTimers();
      break;
    case "pause":
    case "resume":
      cluster.hold(step.queue, step.op === "pause");
      break;
    case "submit":
      cluster.submitNextJob();
      break;
    case "cancel":
      cluster.cancel(step.job ?? 0);
      break;
    default: {
      const end = endOf(step);
      for (const name of tasksOf(step.tasks)) {
        if (cluster.ended) break;
        const task = tasks.take(name, cluster.running);
        if (task) cluster.end(task, end);
        else recorder.skip(name);
      }
    }
  }
}

/** Plays a scenario that `parseScenario` or `readScenario` has checked, then drains it. */
export function playScenario(scenario: Scenario, variant: Variant, options: PlayOptions = {}): Playback {
  const recorder = new StepRecorder(options.outputs ?? true);
  const history = new History();
  const tasks = new TasksByName();
  const groups = new RequeuedGroups();
  const invariants = new Invariants(scenario);
  const watchers: Watcher[] = [
    invariants,
    recorder,
    tasks,
    groups,
    { note: history.observe },
    options.watcher ?? {},
  ];
  const cluster = new ScriptedCluster(scenario, variant.scheduling, allOf(watchers));

  cluster.start();
  const start = recorder.take(cluster);
  const steps: StepRecord[] = [];
  let hashOrderStep: number | undefined;
  for (const [index, step] of scenario.steps.entries()) {
    if (cluster.ended) break;
    options.beforeStep?.(index);
    apply(step, cluster, tasks, recorder);
    const took = step.op === "offer" ? groups.took : "none";
    if (took === "part") hashOrderStep ??= index;
    steps.push(recorder.take(cluster, took === "whole" ? "anyOrder" : "inOrder"));
  }

  let drain: StepRecord = {};
  let drained = true;
  if (!cluster.ended) {
    options.beforeStep?.(scenario.steps.length);
    drained = cluster.drain();
    drain = recorder.take(cluster, "sorted");
    if (!cluster.ended && cluster.alive.length === 0) {
      throw new InputError(
        `${scenario.name}: the job is still active after the last step, and no executor is left`,
      );
    }
  }

  const hang = cluster.ended ? undefined : describeHang(cluster.scheduler, history);
  const verdict = cluster.crash ? crashedVerdict(cluster.crash.error) : hang && hungVerdict(hang, drained);
  const jobs = cluster.outcomes.map((outcome) => outcome && jobResult(outcome));
  const outcome = verdict?.outcome ?? jobs.find((job) => job?.kind !== "succeeded") ?? { kind: "succeeded" };
  const result: ScenarioResult = {
    name: scenario.name,
    start,
    steps,
    drain,
    outcome,
    ...(scenario.jobs && { jobs: jobs.map((job) => job ?? { kind: "unfinished" }) }),
  };

  if (!verdict && cluster.alive.length > 0) {
    // What follows is no part of the run, so only the invariants see it.
    watchers.length = 1;
    cluster.windDown();
    if (!cluster.crash) invariants.checkNothingRetained(cluster.scheduler);
  }
  const lateCrash = cluster.crash && crashedVerdict(cluster.crash.error);
  return {
    result,
    hang,
    violation: invariants.violation ?? (verdict ?? lateCrash)?.violation,
    hashOrderStep,
  };
}
