import type { Command, SchedulerEvent, Task } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { jobsOf, type Setup } from "../scenario/jobs.js";
import type { ScenarioJob, ScenarioStage } from "../scenario/schema.js";
import { formatTask } from "../scenario/task-list.js";
import { AbortLimits } from "./abort-limits.js";
import { MixedOutputs } from "./mixed-outputs.js";
import type { InvariantName, Violation } from "./violation.js";

/** What the executors have seen of one stage. */
interface StageProgress {
  readonly succeeded: boolean[];
  /** The number of partitions that no task has finished. */
  lacking: number;
  newestAttempt: number;
}

/** Checks a scheduler from the outside, by its events and commands, so that a bug in its state cannot hide itself. */
export class Invariants implements Watcher {
  /** The first invariant that the run broke. */
  violation: Violation | undefined = undefined;
  /** The scenario's current step, counted from 1, so that the explanation of a wrong result can name it. */
  step: number | undefined = undefined;
  private readonly stages: StageProgress[];
  private readonly limits: AbortLimits;
  private readonly mixed: MixedOutputs | undefined;
  private coresLeft = 0;
  /** During a round, `coresLeft` by executor. */
  private roundCores: Map<string, number> | undefined = undefined;
  private anyJobEnded = false;

  constructor(private readonly setup: Setup) {
    this.stages = setup.stages.map(({ partitions }) => ({
      succeeded: [],
      lacking: partitions,
      newestAttempt: 0,
    }));
    this.limits = new AbortLimits(setup.stages);
    this.mixed = setup.stages.some(({ output }) => output) ? new MixedOutputs(setup.stages) : undefined;
  }

  event(event: SchedulerEvent, harness: Harness): void {
    const { type } = event;
    this.coresLeft = type === "offer" ? event.cores : 0;
    this.roundCores =
      type === "offerRound"
        ? new Map(event.offers.map(({ executor, cores }) => [executor, cores]))
        : undefined;
    if (type === "executorLost") this.limits.executorLost(event.executor, event.reason, harness);
    else if (type === "queueHeld" && !harness.held.results) this.limits.resultsReleased();
    if (type !== "taskEnded") return;
    this.limits.taskEnded(event.task, event.end, harness);
    if (event.end.kind !== "succeeded") return;
    const stage = this.stages[event.task.stage] as StageProgress;
    if (!stage.succeeded[event.task.partition]) stage.lacking--;
    stage.succeeded[event.task.partition] = true;
  }

  commands(commands: readonly Command[], harness: Harness): void {
    for (const command of commands) {
      const { type } = command;
      if (type === "launch") this.checkLaunch(command.task, harness);
      if (type === "successAccepted") this.mixed?.handedOver(harness.runs.of(command) as TaskRun, this.step);
      if (type !== "jobEnded") continue;
      const { job, outcome } = command;
      this.anyJobEnded = true;
      if (outcome.kind === "succeeded") this.checkSuccess(jobsOf(this.setup)[job] as ScenarioJob, harness);
      else if (outcome.kind === "aborted") this.violation ??= this.limits.judge(outcome, harness.settings);
    }
  }

  /** Call once every job and every task has ended. */
  checkNothingRetained({ scheduler }: Harness): void {
    const retained = scheduler.retained?.();
    for (const what in retained) {
      const count = retained[what as keyof typeof retained];
      if (count !== 0)
        this.report("retained", what, `After the last job the scheduler still holds ${what}: ${count}.`);
    }
  }

  private checkLaunch(task: Task, harness: Harness): void {
    const { executor, waitsInBarrier } = harness.runs.of(task) as TaskRun;
    if (waitsInBarrier) {
      const explanation = `Task ${formatTask(task)} of a barrier stage was launched without all its peers, so it waits in barrier() for ever.`;
      this.report(
        "partial-barrier",
        "an attempt of a barrier stage launches only some of its partitions",
        explanation,
      );
    }
    if (executor.dead && !harness.alive.includes(executor)) {
      const explanation = `Task ${formatTask(task)} was launched on executor ${task.executor}, which is lost.`;
      this.report("launch-on-lost-executor", "a task was launched on a lost executor", explanation);
    }
    if (this.roundCores) {
      this.coresLeft = this.roundCores.get(task.executor) ?? 0;
      this.roundCores.set(task.executor, this.coresLeft - 1);
    }
    if (--this.coresLeft < 0) {
      const explanation = `Task ${formatTask(task)} was launched though no core was on offer.`;
      this.report("too-many-launches", "a task was launched without a core", explanation);
    }
    const stage = this.stages[task.stage] as StageProgress;
    // After a job has ended, its task set may rightly keep launching beside the one that a later job starts.
    if (task.attempt < stage.newestAttempt && !this.anyJobEnded) {
      const explanation = `Task ${formatTask(task)} was launched after attempt ${stage.newestAttempt} of its stage had begun.`;
      this.report("two-live-task-sets", "a stage has two live task sets", explanation);
    }
    stage.newestAttempt = Math.max(stage.newestAttempt, task.attempt);
    if (!stage.succeeded[task.partition]) this.violation ??= this.limits.judgeLaunch(task, harness.settings);
    if (task.copy > 0) return;
    this.limits.taskSetBegan(task);
    for (const parent of (this.setup.stages[task.stage] as ScenarioStage).parents) {
      if (this.stages[parent]?.lacking === 0) continue;
      const explanation = `Task ${formatTask(task)} was launched, though no task had finished ${this.lackOf(parent)}.`;
      this.report("launch-before-input", "a task was launched before its input was made", explanation);
    }
  }

  private checkSuccess(job: ScenarioJob, harness: Harness): void {
    if (this.stages[job.stage]?.lacking === 0) this.violation ??= this.mixed?.judge(job, harness, this.step);
    else {
      const explanation = `Job ${job.id} succeeded, though no task finished ${this.lackOf(job.stage)}.`;
      this.report("false-success", "a result partition never succeeded", explanation);
    }
  }

  private lackOf(stage: number): string {
    let partition = 0;
    while (this.stages[stage]?.succeeded[partition]) partition++;
    return `partition ${partition} of stage ${stage}`;
  }

  private report(kind: InvariantName, reason: string, explanation: string): void {
    this.violation ??= { kind, reason, explanation };
  }
}
