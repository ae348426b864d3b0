import {
  type Command,
  describeHang,
  History,
  InputError,
  type LossReason,
  Scheduler,
  SchedulerCrash,
  type SchedulerEvent,
  type Scheduling,
  type Task,
  type TaskEnd,
} from "@stagelab/scheduler";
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
import { ShuffleFiles } from "./shuffle-files.js";

interface Executor extends ExecutorPlan {
  /** The driver goes on launching tasks on a dead executor until it hears of the loss. */
  dead: boolean;
  /** Each task's row in the timeline. */
  readonly running: Map<Task, number>;
}

/** The faults that wait for one stage attempt's successes, by their count. */
interface Triggers {
  succeeded: number;
  readonly faults: Map<number, ClusterFault[]>;
}

class Cluster {
  private readonly clock = new Clock();
  private readonly history = new History();
  private readonly scheduler: Scheduler;
  private readonly files: ShuffleFiles;
  private readonly random: Random;
  private readonly executors = new Map<string, Executor>();
  /** Those that the driver believes to have a free core. */
  private readonly idle = new Set<Executor>();
  private readonly triggers = new Map<string, Triggers>();
  private readonly successes = new Map<number, Uint32Array>();
  /** Attempts whose first fetch failure is on the timeline. */
  private readonly fetchFailed = new Set<number>();
  private outcome: ClusterOutcome | undefined = undefined;

  constructor(
    scheduling: Scheduling,
    private readonly plan: ClusterPlan,
    private readonly watchers: ClusterWatchers,
  ) {
    this.scheduler = new Scheduler(scheduling, {
      settings: plan.settings,
      observer: (note) => {
        this.history.observe(note);
        watchers.observer?.(note);
      },
    });
    this.files = new ShuffleFiles(this.scheduler, new Map(plan.job.stages.map((stage) => [stage.id, stage])));
    this.random = seededRandom(plan.seed);
  }

  run(): ClusterRun {
    const { plan, clock, successes } = this;
    try {
      for (const executor of plan.executors) this.join(executor);
      this.send({ type: "jobSubmitted", job: plan.job });
      for (const { id, partitions } of plan.job.stages) successes.set(id, new Uint32Array(partitions));
      for (const fault of plan.faults ?? []) this.arm(fault);
      // Offering the idle cores once more is the last step of the proof that nothing can happen.
      while (!this.outcome && (clock.advance() || this.offerIdleCores()));
    } catch (error) {
      if (!(error instanceof SchedulerCrash)) throw error;
      this.outcome = { kind: "crashed", message: error.message };
    }
    this.outcome ??=
      this.idle.size === 0
        ? { kind: "starved" }
        : { kind: "hung", hang: describeHang(this.scheduler, this.history) };
    return { outcome: this.outcome, endMs: clock.now, successes };
  }

  private send(event: SchedulerEvent): void {
    for (const command of this.scheduler.handle(event)) this.obey(command);
  }

  private obey(command: Command): void {
    switch (command.type) {
      case "launch":
        this.launch(command.task);
        break;
      case "kill":
        this.clock.after(0, () => this.kill(command.task));
        break;
      case "setTimer":
        this.clock.after(command.delayMs, () => this.send({ type: "timerFired" }));
        break;
      case "reviveOffers":
        this.clock.after(0, () => this.offerIdleCores());
        break;
      case "jobEnded":
        this.outcome = command.outcome;
    }
  }

  /** Returns whether anything launched. */
  private offer(executor: Executor): boolean {
    const busy = executor.running.size;
    this.send({ type: "offer", executor: executor.id, cores: executor.cores - busy });
    if (executor.running.size < executor.cores) this.idle.add(executor);
    else this.idle.delete(executor);
    return executor.running.size > busy;
  }

  private offerIdleCores(): boolean {
    let launched = false;
    // There is no locality wait, so what one executor is refused, all would be.
    for (const executor of this.idle) {
      if (!this.offer(executor)) break;
      launched = true;
    }
    return launched;
  }

  private launch(task: Task): void {
    const executor = this.named(task.executor);
    executor.running.set(task, this.watchers.recorder?.launched(task, this.clock.now) ?? 0);
    const { min, max } = this.plan.taskMs;
    const failure = this.files.fetchFor(task.stage);
    const ms = failure ? min : min + (max - min) * this.random.float();
    this.clock.after(ms, () => this.end(executor, task, failure ?? { kind: "succeeded" }));
  }

  private kill({ executor: id, taskSet, copy }: Task): void {
    const executor = this.named(id);
    const task = [...executor.running.keys()].find(
      (other) => other.taskSet === taskSet && other.copy === copy,
    );
    if (task) this.end(executor, task, { kind: "killed" });
  }

  private end(executor: Executor, task: Task, end: TaskEnd): void {
    const row = executor.running.get(task);
    if (row === undefined || executor.dead) return;
    executor.running.delete(task);
    const { recorder } = this.watchers;
    recorder?.ended(row, end.kind, this.clock.now);
    if (end.kind === "fetchFailed" && !this.fetchFailed.has(task.taskSet)) {
      this.fetchFailed.add(task.taskSet);
      const label = `fetch failure in stage ${task.stage}.${task.attempt}`;
      recorder?.mark("fetchFailure", this.clock.now, label, executor.id);
    }
    this.send({ type: "taskEnded", task, end });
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
      this.clock.after(when.atMs, () => this.inject(fault));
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
    const executor = this.named(fault.executor);
    if (fault.kind === "executorDies") this.die(executor, fault.reason ?? "crash", fault.noticedAfterMs);
    else for (const task of [...executor.running.keys()]) this.end(executor, task, { kind: "failed" });
  }

  private join(plan: ExecutorPlan): Executor {
    if (this.executors.has(plan.id)) throw new InputError(`executor ${plan.id} has joined before`);
    if (!Number.isInteger(plan.cores) || plan.cores < 1) {
      throw new InputError(`executor ${plan.id} needs a whole number of 1 or more cores, not ${plan.cores}`);
    }
    const executor: Executor = { ...plan, dead: false, running: new Map() };
    this.executors.set(plan.id, executor);
    this.idle.add(executor);
    this.send({ type: "executorAdded", executor: plan.id, host: plan.host });
    return executor;
  }

  private die(executor: Executor, reason: LossReason, noticedAfterMs: number): void {
    if (executor.dead) return;
    executor.dead = true;
    const { recorder } = this.watchers;
    if (reason === "worker" || !this.plan.settings?.shuffleService) this.files.destroy(executor.id);
    recorder?.mark("executorLost", this.clock.now, `executor ${executor.id} dies`, executor.id);
    this.clock.after(noticedAfterMs, () => {
      for (const row of executor.running.values()) recorder?.ended(row, "lost", this.clock.now);
      executor.running.clear();
      this.idle.delete(executor);
      this.send({ type: "executorLost", executor: executor.id, reason });
    });
  }

  private named(id: string): Executor {
    const executor = this.executors.get(id);
    if (!executor) throw new InputError(`executor ${id} has not joined the cluster`);
    return executor;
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
