import {
  type Command,
  describeHang,
  History,
  InputError,
  type LossReason,
  type Note,
  SchedulerCrash,
  type Scheduling,
  type Task,
  type TaskEnd,
} from "@stagelab/scheduler";
import { MixedOutputs } from "../checkers/mixed-outputs.js";
import { BatchedScheduler } from "../harness/batched-scheduler.js";
import { canGoOn } from "../harness/hang-proof.js";
import { Harness, KILLED, SUCCEEDED, THREW } from "../harness/harness.js";
import type { StageShape } from "../harness/shuffle-reads.js";
import type { ExecutorState, TaskRun } from "../harness/task-runs.js";
import type { Watcher } from "../harness/watcher.js";
import { type Random, seededRandom } from "../random.js";
import { Clock } from "./clock.js";
import type {
  ClusterFault,
  ClusterOutcome,
  ClusterPlan,
  ClusterRun,
  ClusterWatchers,
  ExecutorPlan,
} from "./plan.js";

/** The failures to inject into one stage attempt, keyed by how many of its tasks must have succeeded first. */
interface Triggers {
  succeeded: number;
  readonly faults: Map<number, ClusterFault[]>;
}

/** Drives the harness by a virtual clock: each task takes a seeded time, and a freed core is offered at once. */
class Cluster implements Required<Watcher> {
  private readonly clock = new Clock();
  private readonly history = new History();
  private readonly harness: Harness;
  private readonly mixed: MixedOutputs | undefined;
  private readonly random: Random;
  private readonly cores = new Map<ExecutorState, number>();
  /** The executors whose last offer left a core unused. */
  private readonly idle = new Set<ExecutorState>();
  /** Each run's row in the timeline. */
  private readonly rows: number[] = [];
  private readonly triggers = new Map<string, Triggers>();
  private readonly successes = new Map<number, Uint32Array>();
  /** Task sets whose first fetch failure is on the timeline. */
  private readonly fetchFailed = new Set<number>();

  constructor(
    scheduling: Scheduling,
    private readonly plan: ClusterPlan,
    private readonly watchers: ClusterWatchers,
  ) {
    const { settings = {}, randomStages = [] } = plan;
    const stages: StageShape[] = [];
    for (const { id, partitions, parents = [], indeterminate } of plan.job.stages) {
      const output = indeterminate ? "indeterminate" : randomStages.includes(id) ? "undeclared" : undefined;
      stages[id] = { partitions, parents, output };
    }
    this.harness = new Harness(
      { settings, stages, jobs: 1 },
      (options) => new BatchedScheduler(scheduling, options),
      this,
    );
    this.mixed = stages.some(({ output }) => output) ? new MixedOutputs(stages) : undefined;
    this.random = seededRandom(plan.seed);
  }

  run(): ClusterRun {
    const { plan, clock, harness, successes } = this;
    for (const executor of plan.executors) this.join(executor);
    harness.submit(plan.job);
    if (!harness.crash)
      for (const { id, partitions } of plan.job.stages) successes.set(id, new Uint32Array(partitions));
    for (const fault of plan.faults ?? []) this.arm(fault);
    const freeCores = (executor: ExecutorState): number => this.freeCores(executor);
    while (!harness.ended && (clock.advance() || canGoOn(harness, freeCores, () => harness.ended)));
    const outcome = this.outcome();
    const job = { ...plan.job, stage: plan.job.stages.at(-1)?.id as number };
    const violation = outcome.kind === "succeeded" ? this.mixed?.judge(job, harness) : undefined;
    return { outcome, endMs: clock.now, successes, ...(violation && { violation }) };
  }

  event(): void {}

  died(executor: string): void {
    this.watchers.recorder?.mark("executorLost", this.clock.now, `executor ${executor} dies`, executor);
  }

  note(note: Note): void {
    this.history.observe(note);
    this.watchers.observer?.(note);
  }

  commands(commands: readonly Command[], harness: Harness): void {
    for (const command of commands) {
      if (command.type === "launch") this.launch(harness.runs.of(command.task) as TaskRun);
      else if (command.type === "successAccepted")
        this.mixed?.handedOver(harness.runs.of(command) as TaskRun);
      else if (command.type === "kill")
        this.after(0, () => this.end(harness.runs.of(command.task) as TaskRun, KILLED));
      else if (command.type === "reviveOffers") this.after(0, () => this.offerIdleCores());
      else if (command.type === "setTimer") {
        this.after(command.delayMs, () => harness.timers.includes(command) && harness.fire(command));
      }
    }
  }

  private outcome(): ClusterOutcome {
    const { crash, outcomes, alive, scheduler } = this.harness;
    if (crash && !(crash.error instanceof SchedulerCrash)) throw crash.error;
    if (crash) return { kind: "crashed", message: (crash.error as SchedulerCrash).message };
    return (
      outcomes[this.plan.job.id] ??
      (alive.length === 0
        ? { kind: "starved" }
        : { kind: "hung", hang: describeHang(scheduler, this.history) })
    );
  }

  private after(delayMs: number, action: () => void): void {
    const { clock, harness } = this;
    if (!harness.isTimed) clock.after(delayMs, action);
    else {
      clock.after(delayMs, () => {
        if (Math.floor(clock.now) > harness.now) harness.moveClockTo(Math.floor(clock.now));
        action();
      });
    }
  }

  private freeCores(executor: ExecutorState): number {
    return (this.cores.get(executor) as number) - executor.running.length;
  }

  /** Returns whether anything launched. */
  private offer(executor: ExecutorState): boolean {
    const cores = this.freeCores(executor);
    const launched = this.harness.offer(executor.id, cores);
    if (launched < cores) this.idle.add(executor);
    else if (this.idle.size > 0) this.idle.delete(executor);
    return launched > 0;
  }

  private offerIdleCores(): void {
    for (const executor of this.idle) if (!this.offer(executor) && !this.harness.isTimed) break;
  }

  private launch(run: TaskRun): void {
    const { recorder } = this.watchers;
    if (recorder) this.rows[run.serial] = recorder.launched(run.task, this.clock.now);
    const { min, max } = this.plan.taskMs;
    const ms = run.fetchFailure ? min : min + (max - min) * this.random.float();
    this.after(ms, () => this.end(run, run.fetchFailure ?? SUCCEEDED));
  }

  private end(run: TaskRun, end: TaskEnd): void {
    const { task, executor } = run;
    if (!run.isRunning || executor.dead) return;
    const { recorder } = this.watchers;
    recorder?.ended(this.rows[run.serial] as number, end.kind, this.clock.now);
    if (end.kind === "fetchFailed" && !this.fetchFailed.has(task.taskSet)) {
      this.fetchFailed.add(task.taskSet);
      const label = `fetch failure in stage ${task.stage}.${task.attempt}`;
      recorder?.mark("fetchFailure", this.clock.now, label, executor.id);
    }
    this.harness.end(run, end);
    this.offer(executor);
    if (end.kind === "succeeded") this.countSuccess(task);
  }

  private countSuccess({ stage, attempt, partition }: Task): void {
    const counts = this.successes.get(stage) as Uint32Array;
    counts[partition] = (counts[partition] as number) + 1;
    const triggers = this.triggers.get(`${stage}.${attempt}`);
    for (const fault of triggers?.faults.get(++triggers.succeeded) ?? []) this.inject(fault);
  }

  private arm(fault: ClusterFault): void {
    const { when } = fault;
    if ("atMs" in when) {
      this.after(when.atMs, () => this.inject(fault));
      return;
    }
    const key = `${when.stage}.${when.attempt}`;
    const triggers = this.triggers.get(key) ?? { succeeded: 0, faults: new Map<number, ClusterFault[]>() };
    triggers.faults.set(when.succeeded, [...(triggers.faults.get(when.succeeded) ?? []), fault]);
    this.triggers.set(key, triggers);
  }

  private inject(fault: ClusterFault): void {
    if (fault.kind === "executorJoins") {
      this.offer(this.join(fault.executor));
      return;
    }
    const executor = this.harness.executor(fault.executor);
    if (!executor) throw new InputError(`executor ${fault.executor} has not joined the cluster`);
    if (fault.kind === "executorDies") this.die(executor, fault.reason ?? "crash", fault.noticedAfterMs);
    else for (const run of [...executor.running]) this.end(run, THREW);
  }

  private join({ id, host, cores }: ExecutorPlan): ExecutorState {
    if (this.harness.executor(id)) throw new InputError(`executor ${id} has joined before`);
    if (!Number.isInteger(cores) || cores < 1) {
      throw new InputError(`executor ${id} needs a whole number of 1 or more cores, not ${cores}`);
    }
    const executor = this.harness.add(id, host);
    this.cores.set(executor, cores);
    this.idle.add(executor);
    return executor;
  }

  private die(executor: ExecutorState, reason: LossReason, noticedAfterMs: number): void {
    if (executor.dead) return;
    this.harness.die(executor.id, reason);
    this.after(noticedAfterMs, () => {
      for (const { serial } of executor.running)
        this.watchers.recorder?.ended(this.rows[serial] as number, "lost", this.clock.now);
      this.idle.delete(executor);
      this.harness.lose(executor.id, reason);
    });
  }
}

/** Runs a job in virtual time until it ends, or until no task, message or timer is left: a proved hang. */
export function runCluster(
  scheduling: Scheduling,
  plan: ClusterPlan,
  watchers: ClusterWatchers = {},
): ClusterRun {
  const { min, max } = plan.taskMs;
  if (!(min >= 0 && max >= min))
    throw new InputError(`taskMs must have 0 <= min <= max, not ${min} and ${max}`);
  return new Cluster(scheduling, plan, watchers).run();
}
