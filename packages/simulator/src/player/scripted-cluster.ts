import {
  type JobOutcome,
  type LossReason,
  type Note,
  type QueueName,
  Scheduler,
  type SchedulerEvent,
  type Scheduling,
  type Task,
  type TaskEnd,
} from "@stagelab/scheduler";
import { jobSpec, resultStages, type Setup, settingsOf } from "../scenario/jobs.js";
import { byName } from "../scenario/task-list.js";
import type { Watcher } from "./watcher.js";

export const SUCCEEDED: TaskEnd = { kind: "succeeded" };
export const THREW: TaskEnd = { kind: "failed" };
const DRAIN_CORES = 10_000;

/** Executors that do only what they are told: nothing launches, ends or fires by itself. */
export class ScriptedCluster {
  readonly scheduler: Scheduler;
  /** In launch order. */
  readonly running = new Set<Task>();
  /** In order of registration. */
  readonly alive: string[] = [];
  readonly held = { dag: false, results: false };
  readonly outcomes: (JobOutcome | undefined)[];
  timers = 0;
  jobsSubmitted = 0;
  crash: { readonly error: unknown } | undefined = undefined;
  private readonly runningOn = new Map<string, Set<Task>>();
  private readonly results: number[];
  private jobsLeft: number;

  constructor(
    readonly setup: Setup,
    policy: Scheduling,
    private readonly watcher: Required<Watcher>,
  ) {
    const observer = (note: Note): void => watcher.note(note);
    this.scheduler = new Scheduler(policy, { settings: settingsOf(setup), observer });
    this.results = resultStages(setup);
    this.outcomes = this.results.map(() => undefined);
    this.jobsLeft = this.results.length;
  }

  get ended(): boolean {
    return this.jobsLeft === 0 || this.crash !== undefined;
  }

  start(): void {
    for (const { id, host } of this.setup.executors) this.add(id, host);
    this.submitNextJob();
  }

  submitNextJob(): void {
    const id = this.jobsSubmitted++;
    this.send({ type: "jobSubmitted", job: jobSpec(this.setup, id, this.results[id] as number) });
  }

  cancel(job: number): void {
    this.send({ type: "jobCancelled", job });
  }

  add(executor: string, host: string): void {
    this.alive.push(executor);
    this.runningOn.set(executor, new Set());
    this.send({ type: "executorAdded", executor, host });
  }

  offer(executor: string, cores: number): void {
    this.send({ type: "offer", executor, cores });
  }

  end(task: Task, end: TaskEnd): void {
    this.running.delete(task);
    this.runningOn.get(task.executor)?.delete(task);
    this.send({ type: "taskEnded", task, end });
  }

  lose(executor: string, reason: LossReason): void {
    this.alive.splice(this.alive.indexOf(executor), 1);
    for (const task of this.runningOn.get(executor) ?? []) this.running.delete(task);
    this.runningOn.delete(executor);
    this.send({ type: "executorLost", executor, reason });
  }

  removeWorker(host: string): void {
    this.send({ type: "workerRemoved", host });
  }

  fireTimers(): void {
    for (; this.timers > 0; this.timers--) this.send({ type: "timerFired" });
  }

  hold(queue: QueueName, held: boolean): void {
    if (this.held[queue] === held) return;
    this.held[queue] = held;
    this.send({ type: "queueHeld", queue, held });
  }

  /**
   * Lets every task succeed until the jobs end or nothing runs, which proves a hang.
   * Returns false if tasks were still launching long after any job of this size would have ended.
   */
  drain(): boolean {
    return this.runOut(() => this.ended);
  }

  /** After the last job: ends the tasks that it left behind, and lets go of the outputs. */
  windDown(): void {
    this.runOut(() => this.crash !== undefined);
    for (const { id } of this.setup.stages) this.send({ type: "outputsReleased", stage: id });
  }

  private runOut(done: () => boolean): boolean {
    if (!done()) this.hold("results", false);
    if (!done()) this.hold("dag", false);
    const work = this.setup.stages.reduce((sum, stage) => sum + Math.ceil(stage.partitions / DRAIN_CORES), 0);
    for (let rounds = 10 * work * this.results.length; !done(); rounds--) {
      if (rounds === 0) return false;
      this.fireTimers();
      for (const executor of this.alive) if (!done()) this.offer(executor, DRAIN_CORES);
      if (this.running.size === 0) break;
      for (const task of [...this.running].sort(byName)) if (!done()) this.end(task, SUCCEEDED);
    }
    return true;
  }

  private send(event: SchedulerEvent): void {
    if (this.crash) return;
    this.watcher.event(event);
    let commands: ReturnType<Scheduler["handle"]>;
    try {
      commands = this.scheduler.handle(event);
    } catch (error) {
      this.crash = { error };
      return;
    }
    for (const command of commands) {
      if (command.type === "launch") {
        this.running.add(command.task);
        this.runningOn.get(command.task.executor)?.add(command.task);
      } else if (command.type === "setTimer") this.timers++;
      else if (command.type === "jobEnded") {
        this.outcomes[command.job] = command.outcome;
        this.jobsLeft--;
      }
    }
    this.watcher.commands(commands, this.scheduler);
  }
}
