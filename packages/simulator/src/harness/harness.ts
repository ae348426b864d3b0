import {
  type Command,
  type JobOutcome,
  type JobSpec,
  type LossReason,
  type Offer,
  type QueueName,
  SchedulerCrash,
  type SchedulerEvent,
  type SchedulerOptions,
  type SettingsInput,
  type TaskEnd,
} from "@stagelab/scheduler";
import { BatchedScheduler } from "./batched-scheduler.js";
import { migrateFiles } from "./shuffle-files.js";
import { ShuffleReads, type StageShape } from "./shuffle-reads.js";
import type { DrivenScheduler } from "./subject.js";
import { type ExecutorState, isWorking, type TaskRun, TaskRuns } from "./task-runs.js";
import type { Watcher } from "./watcher.js";

export const SUCCEEDED: TaskEnd = { kind: "succeeded" };
export const THREW: TaskEnd = { kind: "failed" };
export const KILLED: TaskEnd = { kind: "killed" };

export type Timer = Command & { readonly type: "setTimer" };

export interface HarnessSetup {
  readonly settings: SettingsInput;
  /** The stages by id. If undefined, the harness does not track which map outputs each task reads. */
  readonly stages: readonly StageShape[] | undefined;
  readonly jobs: number;
  /** The number of partitions of each barrier stage, by id. */
  readonly barriers?: ReadonlyMap<number, number> | undefined;
}

/**
 * The simulated cluster around a scheduler: executors, running tasks, timers, the clock and the shuffle files.
 * Nothing launches, ends or fires by itself. The caller (a script, a search or a virtual clock) chooses each move.
 */
export class Harness {
  readonly scheduler: DrivenScheduler;
  readonly settings: SettingsInput;
  /** With a locality wait or speculation, the scheduler needs the time, and may decline one executor but not another. */
  readonly isTimed: boolean;
  readonly runs = new TaskRuns();
  /** The executors that the driver believes are alive, in order of registration. Some may have died unnoticed. */
  readonly alive: ExecutorState[] = [];
  /** The armed timers, oldest first. */
  readonly timers: Timer[] = [];
  readonly held = { dag: false, results: false };
  /** By job id. */
  readonly outcomes: (JobOutcome | undefined)[] = [];
  now = 0;
  /** How many `reviveOffers` commands the scheduler has given. */
  revivals = 0;
  /** Whether anything may be waiting in a queue that is held. */
  hasBacklog = false;
  crash: { readonly error: unknown } | undefined = undefined;
  private readonly executors = new Map<string, ExecutorState>();
  private readonly shuffle: ShuffleReads | undefined;
  readonly barriers: HarnessSetup["barriers"];
  private jobsLeft: number;

  constructor(
    { settings, stages, jobs, barriers }: HarnessSetup,
    start: (options: SchedulerOptions) => DrivenScheduler,
    private readonly watcher: Required<Watcher>,
  ) {
    this.settings = settings;
    this.isTimed = Boolean(settings.localityWaitMs || settings.speculation);
    this.jobsLeft = jobs;
    this.barriers = barriers;
    this.scheduler = start({ settings, observer: (note) => watcher.note(note) });
    this.shuffle = stages && new ShuffleReads(this.scheduler, this.runs, stages, this.executors);
  }

  get ended(): boolean {
    return this.jobsLeft === 0 || this.crash !== undefined;
  }

  get running(): readonly TaskRun[] {
    return this.runs.running;
  }

  /** The number of running tasks that have not been asked to stop. */
  get leftRunning(): number {
    return this.running.filter(({ askedToStop }) => !askedToStop).length;
  }

  get hasWorkingExecutor(): boolean {
    return this.alive.some(isWorking);
  }

  get awaitsResubmit(): boolean {
    return this.timers.length > 0 && this.timers.some(({ purpose }) => purpose === "resubmit");
  }

  /** The executor that last registered with this id, even if it is lost. */
  executor(id: string): ExecutorState | undefined {
    return this.executors.get(id);
  }

  submit(job: JobSpec): void {
    this.send({ type: "jobSubmitted", job });
  }

  cancel(job: number): void {
    this.send({ type: "jobCancelled", job });
  }

  releaseOutputs(stage: number): void {
    this.send({ type: "outputsReleased", stage });
  }

  add(id: string, host: string): ExecutorState {
    const executor = { id, host, dead: false, filesGone: false, decommissioning: false, running: [] };
    this.executors.set(id, executor);
    this.alive.push(executor);
    this.send({ type: "executorAdded", executor: id, host });
    return executor;
  }

  /** Returns how many tasks launched. */
  offer(executor: string, cores: number, allFree = false): number {
    return this.sendOffer({ type: "offer", executor, cores, allFree });
  }

  offerRound(offers: readonly Offer[], allFree = false): number {
    return this.sendOffer({ type: "offerRound", offers, allFree });
  }

  /** Ends a task. By default it succeeds if it could read its inputs, and otherwise reports its fetch failure. */
  end(run: TaskRun, end: TaskEnd = run.fetchFailure ?? SUCCEEDED): void {
    this.deliver(this.announceEnd(run, end));
  }

  /** The tasks succeed, and then their cores are offered. A model gets two batches, and real Spark single events. */
  succeedAndOffer(runs: readonly TaskRun[]): void {
    const { scheduler } = this;
    if (!(scheduler instanceof BatchedScheduler)) {
      for (const run of runs) this.end(run, SUCCEEDED);
      for (const { executor } of runs.toReversed()) if (!this.ended) this.offer(executor.id, 1);
      return;
    }
    for (const run of runs) this.announceEnd(run, SUCCEEDED);
    try {
      this.hasBacklog = this.held.dag || this.held.results;
      this.obeyAll(scheduler.succeedAll(runs));
      const answers = this.ended ? [] : scheduler.offerFreed(runs);
      for (const [index, commands] of answers.entries()) {
        this.announce({
          type: "offer",
          executor: (runs.at(-1 - index) as TaskRun).executor.id,
          cores: 1,
          allFree: false,
        });
        this.obeyAll(commands);
      }
    } catch (error) {
      this.crashed(error);
    }
  }

  /** The executor dies, but the scheduler is not told until `lose` is called. */
  die(id: string, reason: LossReason = "crash"): void {
    this.watcher.died(id);
    this.stop(this.executors.get(id) as ExecutorState, reason);
  }

  lose(id: string, reason: LossReason): void {
    const executor = this.executors.get(id) as ExecutorState;
    this.stop(executor, reason);
    const event = this.announce({ type: "executorLost", executor: id, reason });
    this.alive.splice(this.alive.indexOf(executor), 1);
    for (const run of [...executor.running]) this.runs.remove(run);
    this.deliver(event);
  }

  decommission(id: string): void {
    (this.executors.get(id) as ExecutorState).decommissioning = true;
    this.send({ type: "executorDecommissioning", executor: id });
  }

  migrate(executor: string, to: string): void {
    const [from, target] = [executor, to].map((id) => this.executors.get(id)) as [
      ExecutorState,
      ExecutorState,
    ];
    const tasks = migrateFiles(this.runs.all(), from, target).map(({ task }) => task);
    if (this.shuffle) this.shuffle.anyMigrated = true;
    this.shuffle?.invalidate();
    this.send({ type: "filesMigrated", executor, to, tasks });
  }

  removeWorker(host: string): void {
    this.stopShuffleService(host);
    this.send({ type: "workerRemoved", host });
  }

  /** Makes the shuffle files of the host's dead executors unreadable. */
  stopShuffleService(host: string): void {
    for (const executor of this.executors.values())
      executor.filesGone ||= executor.dead && executor.host === host;
    this.shuffle?.invalidate();
  }

  fire(timer: Timer): void {
    const event = this.announce({ type: "timerFired", timer: timer.timer });
    this.timers.splice(this.timers.indexOf(timer), 1);
    this.deliver(event);
  }

  resubmit(): void {
    if (this.timers.length === 0) return;
    for (const timer of this.timers.filter(({ purpose }) => purpose === "resubmit")) this.fire(timer);
  }

  moveClockTo(now: number): void {
    this.now = now;
    this.send({ type: "clockAdvanced", now });
  }

  /** Moves the clock, and fires the timers for locality waits and speculation. Resubmit timers stay armed. */
  advance(ms: number): void {
    this.moveClockTo(this.now + ms);
    for (const timer of this.timers.filter(({ purpose }) => purpose !== "resubmit")) this.fire(timer);
  }

  hold(queue: QueueName, held: boolean): void {
    if (this.held[queue] === held) return;
    this.held[queue] = held;
    if (!held) this.shuffle?.invalidate();
    const hasBacklog = this.hasBacklog && (this.held.dag || this.held.results);
    this.send({ type: "queueHeld", queue, held });
    this.hasBacklog = hasBacklog;
  }

  private stop(executor: ExecutorState, reason: LossReason): void {
    executor.dead = true;
    executor.filesGone ||= !this.settings.shuffleService;
    if (reason === "worker") this.stopShuffleService(executor.host);
    else this.shuffle?.invalidate();
  }

  private announceEnd(run: TaskRun, end: TaskEnd): SchedulerEvent {
    const { task, checksum } = run;
    const succeeded = end.kind === "succeeded";
    run.succeeded = succeeded;
    if (succeeded) this.shuffle?.invalidate(task.stage);
    const event = this.announce({
      type: "taskEnded",
      task,
      end: succeeded && checksum ? { kind: "succeeded", checksum } : end,
    });
    this.runs.remove(run);
    return event;
  }

  private sendOffer(event: SchedulerEvent): number {
    const before = this.runs.launches;
    const { hasBacklog } = this;
    this.send(event);
    this.hasBacklog = hasBacklog;
    return this.runs.launches - before;
  }

  private send(event: SchedulerEvent): void {
    this.deliver(this.announce(event));
  }

  private announce(event: SchedulerEvent): SchedulerEvent {
    if (!this.crash) this.watcher.event(event, this);
    return event;
  }

  private deliver(event: SchedulerEvent): void {
    if (this.crash) return;
    this.hasBacklog = this.held.dag || this.held.results;
    let commands: readonly Command[];
    try {
      commands = this.scheduler.handle(event);
    } catch (error) {
      this.crashed(error);
      return;
    }
    this.obeyAll(commands);
  }

  private crashed(error: unknown): void {
    this.crash = { error };
    if (error instanceof SchedulerCrash) this.obeyAll(error.commands);
  }

  private obeyAll(commands: readonly Command[]): void {
    for (const command of commands) this.obey(command);
    if (this.barriers) this.blockPartialBarriers(commands, this.barriers);
    this.watcher.commands(commands, this);
  }

  private blockPartialBarriers(commands: readonly Command[], barriers: ReadonlyMap<number, number>): void {
    let launched: Map<number, TaskRun[]> | undefined;
    for (const command of commands) {
      if (command.type !== "launch" || !barriers.has(command.task.stage)) continue;
      launched ??= new Map();
      const peers = launched.get(command.task.taskSet) ?? [];
      peers.push(this.runs.of(command.task) as TaskRun);
      launched.set(command.task.taskSet, peers);
    }
    if (!launched) return;
    for (const peers of launched.values())
      for (const run of peers) run.waitsInBarrier = peers.length !== barriers.get(run.task.stage);
  }

  private obey(command: Command): void {
    if (command.type === "launch") {
      const run = this.runs.add(command.task, this.executors.get(command.task.executor) as ExecutorState);
      this.shuffle?.fetchFor(run);
    } else if (command.type === "reviveOffers") this.revivals++;
    else if (command.type === "kill") {
      const run = this.runs.of(command.task);
      if (run) run.askedToStop = true;
    } else if (command.type === "setTimer") this.timers.push(command);
    else if (command.type === "jobEnded") {
      this.outcomes[command.job] = command.outcome;
      this.jobsLeft--;
    }
  }
}
