import {
  type Command,
  describeHang,
  History,
  type JobOutcome,
  type Note,
  OfferBatch,
  Scheduler,
  type SchedulerEvent,
  type Scheduling,
  type Task,
  type TaskBatch,
} from "@stagelab/scheduler";
import { JobError, scratchError } from "../api/job-error.js";
import type { ResolvedOptions } from "../api/options.js";
import { nameOf, type Plan, stageOf } from "../api/plan.js";
import type { TaskProblem } from "../protocol/messages.js";
import { ValueReader } from "../values/value-reader.js";
import { type ExecutorEvent, ExecutorHandle, type Loss, type TasksEnded } from "./executor-handle.js";
import type { ExecutorTemplate } from "./executor-process.js";
import { Failures } from "./failures.js";
import { MapLocations } from "./map-locations.js";
import { PartitionLocks } from "./partition-locks.js";

/** Requeues a task and counts no failure. */
const RETURNED = { kind: "killed" } as const;

/** Carries one job's events to the scheduler, and its commands to the executors. */
export class Driver {
  private readonly history = new History();
  private readonly scheduler: Scheduler;
  private readonly offers = new OfferBatch();
  private readonly locations: MapLocations;
  private readonly locks: PartitionLocks;
  private readonly failures: Failures;
  private readonly executors = new Set<ExecutorHandle>();
  /** The first executors, until each is ready or lost. Tasks wait for them, so that the work is spread. */
  private readonly awaited = new Set<ExecutorHandle>();
  private readonly timers = new Set<NodeJS.Timeout>();
  /** Of the run of each partition that the scheduler accepted last. Nobody sees them until the job ends. */
  private readonly results: unknown[];
  private executorsStarted = 0;
  private outcome: JobOutcome | undefined = undefined;
  private ended = false;
  private resolve: (results: unknown[]) => void = () => {};
  private reject: (error: unknown) => void = () => {};

  constructor(
    policy: Scheduling,
    private readonly plan: Plan,
    private readonly template: ExecutorTemplate,
    private readonly options: ResolvedOptions,
  ) {
    const { maxTaskFailures, maxConsecutiveAttempts, maxExecutorFailures, onProgress } = options;
    this.scheduler = new Scheduler(policy, {
      settings: { maxTaskFailures, maxConsecutiveAttempts },
      observer: (note) => this.observe(note),
      taskNotes: onProgress !== undefined,
    });
    this.locations = new MapLocations(this.scheduler, plan);
    this.locks = new PartitionLocks(plan);
    this.failures = new Failures(plan, maxExecutorFailures);
    this.results = new Array(stageOf(plan, plan.length - 1).definition.partitions);
  }

  /** Settles once every executor has exited. */
  async run(): Promise<unknown[]> {
    const { signal } = this.options;
    const abort = (): void => this.fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.resolve = resolve;
        this.reject = reject;
        this.step(() => this.start());
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      for (const timer of this.timers) clearTimeout(timer);
      for (const { state, process } of this.executors) if (state === "finished") process.kill();
      await Promise.all([...this.executors].map(({ process }) => process.stop()));
    }
  }

  private fail(error: unknown): void {
    this.ended = true;
    this.reject(error);
  }

  /** Everything that happens to a job happens in a step, and any error in one ends the job. */
  private step(action: () => void): void {
    try {
      if (!this.ended) action();
      if (this.ended) return;
      if (this.outcome?.kind === "aborted") throw this.failures.aborted(this.outcome);
      if (this.outcome) this.finish();
      else if (this.awaited.size === 0) {
        this.requeue(this.locks.takeUnlocked());
        this.offerIdleExecutors();
      }
    } catch (error) {
      this.fail(error);
    }
  }

  private start(): void {
    this.options.signal?.throwIfAborted();
    const stages = this.plan.map(({ definition: { partitions }, inputs }, id) => {
      return { id, partitions, parents: inputs.map(({ stage }) => stage) };
    });
    const tasks = stages.reduce((sum, { partitions }) => sum + partitions, 0);
    while (this.executors.size < Math.min(this.options.executors, tasks))
      this.awaited.add(this.startExecutor());
    this.tell({ type: "jobSubmitted", job: { id: 0, stages, holdsResults: true } });
  }

  /** Lets what the tasks left behind end, or fail the job. */
  private finish(): void {
    for (const executor of this.executors) if (executor.state === "idle") executor.finish();
    this.ended = [...this.executors].every(({ state }) => state === "finished" || state === "starting");
    if (this.ended) this.resolve(this.results);
  }

  private startExecutor(): ExecutorHandle {
    const id = String(this.executorsStarted++);
    const executor = new ExecutorHandle(id, this.template, this.locks, (event) => {
      if (this.executors.has(executor)) this.step(() => this.receive(executor, event));
    });
    this.executors.add(executor);
    const { pid, directory } = executor.process;
    this.tell({ type: "executorAdded", executor: id, host: "localhost" });
    if (pid !== undefined)
      this.options.onProgress?.({ type: "executorStarted", executor: id, pid, directory });
    return executor;
  }

  private tell(event: SchedulerEvent): void {
    this.obey(this.scheduler.handle(event));
  }

  /**
   * A task that the scheduler kills runs to its end, and its partition stays locked until then. Only the death of its
   * executor could stop it, and that would lose map outputs too.
   */
  private obey(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === "jobEnded") this.outcome = command.outcome;
      else if (command.type === "setTimer") {
        const timer = setTimeout(() => {
          this.timers.delete(timer);
          this.step(() => this.tell({ type: "timerFired", timer: command.timer }));
        }, command.delayMs);
        this.timers.add(timer);
      }
    }
  }

  private offerIdleExecutors(): void {
    let refused = false;
    let busy = false;
    for (const executor of this.executors) {
      while (executor.state === "idle") {
        const { id, batch, batchSize } = executor;
        this.offers.size = 0;
        this.offers.add(this.scheduler.executorNumber(id), batchSize);
        this.obey(this.scheduler.offer(this.offers, batch));
        refused ||= batch.size === 0;
        if (batch.size === 0) break;
        this.locks.admit(batch, id);
        if (batch.size > 0) executor.launch(this.locations, this.failures.hasSuspect(batch));
      }
      busy ||= executor.hasWork;
    }
    if (refused && !busy && this.timers.size === 0)
      throw this.failures.hung(describeHang(this.scheduler, this.history));
  }

  private receive(executor: ExecutorHandle, event: ExecutorEvent): void {
    this.awaited.delete(executor);
    if (event.type === "tasksEnded") this.tasksEnded(event);
    else if (event.type === "lost") this.executorLost(executor, event);
    else if (event.type === "paramsChanged") throw new JobError({ kind: event.type }, event.error.message);
    else if (event.type === "notLoaded") {
      const summary = `an executor cannot load ${this.template.setup.job.path}`;
      throw new JobError({ kind: "notLoaded" }, summary, event.error);
    }
  }

  private tasksEnded({ succeeded, neverStarted, failed }: TasksEnded): void {
    for (const { batch, results } of succeeded) {
      if (!this.outcome) this.tasksSucceeded(batch, new ValueReader(results));
      batch.size = 0;
    }
    if (this.outcome) return;
    this.requeue(neverStarted);
    if (failed) this.taskFailed(failed.task, failed.problem);
  }

  private tasksSucceeded(batch: TaskBatch, reader: ValueReader): void {
    const { size, stage, partition, taskSet, copy, checksum, accepted } = batch;
    const resultStage = this.plan.length - 1;
    const values = new Array(size);
    for (let row = 0; row < size; row++) {
      if (stage[row] === resultStage) values[row] = reader.next();
      else checksum[row] = reader.next() as number;
    }
    this.obey(this.scheduler.succeed(batch));
    for (let row = 0; row < size; row++) {
      if (accepted[row] === 0) continue;
      const index = partition[row] as number;
      if (stage[row] === resultStage) this.results[index] = values[row];
      else this.locations.accept(stage[row] as number, index, taskSet[row] as number, copy[row] as number);
    }
  }

  /** In reverse, since pending tasks are a stack. */
  private requeue(tasks: Task[]): void {
    for (const task of tasks.reverse()) this.tell({ type: "taskEnded", task, end: RETURNED });
  }

  private taskFailed(task: Task, problem: TaskProblem): void {
    const error = this.failures.taskFailed(task, problem);
    if (problem.kind === "diskFull") throw scratchError(this.template.scratch.directory, error);
    if (problem.kind === "fetchFailed") {
      const { kind, mapStage, blamed } = problem;
      this.reportFailure(kind, task, error);
      this.tell({ type: "taskEnded", task, end: { kind, mapStage, blamed } });
    } else {
      this.reportFailure("taskFailed", task, error);
      this.tell({ type: "taskEnded", task, end: { kind: "failed", error } });
    }
  }

  private executorLost(executor: ExecutorHandle, loss: Loss): void {
    const { error, running, others, unsettled } = loss;
    this.executors.delete(executor);
    this.template.scratch.discard(executor.process.directory);
    this.options.onProgress?.({ type: "executorLost", executor: executor.id, error });
    if (running) this.reportFailure("taskFailed", running, error);
    this.failures.executorLost(executor.id, loss);
    // Tasks that finished unreported are as blameless as those that never started.
    const neverStarted = [...others, ...unsettled, ...this.locks.takeHeldFor(executor.id)];
    this.tell({ type: "executorLost", executor: executor.id, reason: "crash", neverStarted });
    if (this.outcome) return;
    this.failures.checkExecutorLimit();
    this.startExecutor();
  }

  private reportFailure(type: "taskFailed" | "fetchFailed", task: Task, error: Error): void {
    const { stage, attempt, partition, executor } = task;
    this.options.onProgress?.({ type, stage: nameOf(this.plan, stage), attempt, partition, executor, error });
  }

  private observe(note: Note): void {
    const onProgress = this.ended ? undefined : this.options.onProgress;
    if (note.type === "taskSucceeded") {
      const { attempt, partition, executor, finished, tasks } = note;
      const stage = nameOf(this.plan, note.stage);
      onProgress?.({ type: "taskFinished", stage, attempt, partition, executor, finished, tasks });
    } else if (note.type === "stageSubmitted" && note.partitions.length > 0) {
      // The last stage's tasks say nothing of how long this one's take.
      for (const executor of this.executors) executor.batchSize = 1;
      const stage = nameOf(this.plan, note.stage);
      onProgress?.({ type: "stageStarted", stage, attempt: note.attempt, tasks: note.partitions.length });
    } else this.history.observe(note);
  }
}
