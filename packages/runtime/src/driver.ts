import {
  describeHang,
  History,
  type JobOutcome,
  type Note,
  Scheduler,
  type SchedulerEvent,
  type Scheduling,
  type Task,
} from "@stagelab/scheduler";
import { type ExecutorEvent, ExecutorHandle } from "./executor-handle.js";
import { abortedError, hungError, JobError, scratchError } from "./job-error.js";
import { MapLocations } from "./map-locations.js";
import type { ResolvedOptions } from "./options.js";
import { unpackError } from "./packed-error.js";
import { nameOf, type Plan, stageOf } from "./plan.js";
import type { BatchReport, Setup, TaskProblem } from "./protocol.js";
import type { Scratch } from "./scratch.js";
import { ValueReader } from "./value-codec.js";

const SUCCEEDED = { kind: "succeeded" } as const;
/** Requeues a task and counts no failure. */
const RETURNED = { kind: "killed" } as const;

/** Carries one job's events to the scheduler, and its commands to the executors. It decides no retries. */
export class Driver {
  private readonly history = new History();
  private readonly scheduler: Scheduler;
  private readonly locations: MapLocations;
  private readonly executors = new Set<ExecutorHandle>();
  /** The first executors, until each is ready or lost. Tasks wait for them, so that the work is spread. */
  private readonly awaited = new Set<ExecutorHandle>();
  private readonly timers = new Set<NodeJS.Timeout>();
  private readonly results: unknown[];
  private executorsStarted = 0;
  private executorsLost = 0;
  private lastTaskError: Error | undefined = undefined;
  private lastLoss: Error | undefined = undefined;
  private outcome: JobOutcome | undefined = undefined;
  private ended = false;
  private resolve: (results: unknown[]) => void = () => {};
  private reject: (error: unknown) => void = () => {};

  constructor(
    policy: Scheduling,
    private readonly plan: Plan,
    private readonly setup: Omit<Setup, "executor">,
    private readonly scratch: Scratch,
    private readonly options: ResolvedOptions,
  ) {
    const { maxTaskFailures, maxConsecutiveAttempts } = options;
    this.scheduler = new Scheduler(policy, {
      settings: { maxTaskFailures, maxConsecutiveAttempts },
      observer: (note) => this.observe(note),
    });
    this.locations = new MapLocations(this.scheduler, plan);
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
      for (const executor of this.executors) executor.kill();
      await Promise.all([...this.executors].map(({ exited }) => exited));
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
      if (this.outcome?.kind === "aborted") throw abortedError(this.plan, this.outcome, this.lastTaskError);
      this.ended = this.outcome !== undefined;
      if (this.ended) this.resolve(this.results);
      else if (this.awaited.size === 0) this.offerIdleExecutors();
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
    this.tell({ type: "jobSubmitted", job: { id: 0, stages } });
  }

  private startExecutor(): ExecutorHandle {
    const setup = { ...this.setup, executor: String(this.executorsStarted++) };
    const executor = new ExecutorHandle(setup, this.scratch, this.options.heartbeatTimeoutMs, (event) => {
      if (this.executors.has(executor)) this.step(() => this.receive(executor, event));
    });
    this.executors.add(executor);
    const { id, pid, directory } = executor;
    this.tell({ type: "executorAdded", executor: id, host: "localhost" });
    if (pid !== undefined)
      this.options.onProgress?.({ type: "executorStarted", executor: id, pid, directory });
    return executor;
  }

  /** A kill needs no action: the scheduler asks for one only as the job ends, and then every executor is killed. */
  private tell(event: SchedulerEvent): void {
    for (const command of this.scheduler.handle(event)) {
      if (command.type === "jobEnded") this.outcome = command.outcome;
      else if (command.type === "setTimer") this.setTimer(command.delayMs);
    }
  }

  private setTimer(delayMs: number): void {
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      this.step(() => this.tell({ type: "timerFired" }));
    }, delayMs);
    this.timers.add(timer);
  }

  private offerIdleExecutors(): void {
    let refused = false;
    let busy = false;
    for (const executor of this.executors) {
      if (executor.state === "idle") {
        const tasks: Task[] = [];
        for (const command of this.scheduler.handle({
          type: "offer",
          executor: executor.id,
          cores: executor.batchSize,
        })) {
          if (command.type === "launch") tasks.push(command.task);
        }
        if (tasks.length > 0) executor.launch(tasks, this.locations.inputsOf);
        else refused = true;
      }
      busy ||= executor.state === "busy";
    }
    if (refused && !busy && this.timers.size === 0) {
      throw hungError(this.plan, describeHang(this.scheduler, this.history));
    }
  }

  private receive(executor: ExecutorHandle, event: ExecutorEvent): void {
    this.awaited.delete(executor);
    switch (event.type) {
      case "notLoaded":
        throw new JobError(
          { kind: "notLoaded" },
          `an executor cannot load ${this.setup.module}`,
          event.error,
        );
      case "batchEnded":
        this.batchEnded(event.tasks, event.report);
        break;
      case "tasksReturned":
        this.requeue(event.tasks);
        break;
      case "lost":
        this.executorLost(executor, event);
    }
  }

  private batchEnded(tasks: Task[], { succeeded, results, problem }: BatchReport): void {
    const values = new ValueReader(results);
    const resultStage = this.plan.length - 1;
    for (let index = 0; index < succeeded && !this.ended; index++) {
      const task = tasks[index] as Task;
      const value = values.read();
      if (task.stage === resultStage) this.results[task.partition] = value;
      this.tell({ type: "taskEnded", task, end: SUCCEEDED });
    }
    this.requeue(tasks.slice(problem ? succeeded + 1 : succeeded));
    if (problem) this.taskFailed(tasks[succeeded] as Task, problem);
  }

  /** In reverse, since pending tasks are a stack. */
  private requeue(tasks: Task[]): void {
    for (const task of tasks.reverse()) this.tell({ type: "taskEnded", task, end: RETURNED });
  }

  private taskFailed(task: Task, problem: TaskProblem): void {
    let error = unpackError(problem.error);
    if (problem.kind === "diskFull") throw scratchError(this.scratch.directory, error);
    const isFetch = problem.kind === "fetchFailed";
    // A task that crashes its executor destroys its own input, and would otherwise show only as this failure.
    if (isFetch && !problem.blamed && this.lastLoss) {
      error = new Error(`${error.message} (the last loss: ${this.lastLoss.message})`, {
        cause: this.lastLoss,
      });
    }
    this.noteFailure(isFetch ? "fetchFailed" : "taskFailed", task, error);
    this.tell({ type: "taskEnded", task, end: isFetch ? problem : { kind: "failed", error } });
  }

  private executorLost(
    executor: ExecutorHandle,
    { error, running, others }: ExecutorEvent & { type: "lost" },
  ): void {
    this.executors.delete(executor);
    this.lastLoss = error;
    this.scratch.discard(executor.directory);
    this.options.onProgress?.({ type: "executorLost", executor: executor.id, error });
    if (running) this.noteFailure("taskFailed", running, error);
    // Tasks that finished unreported are as blameless as those that never started.
    this.tell({ type: "executorLost", executor: executor.id, reason: "crash", neverStarted: others });
    if (this.outcome) return;
    const limit = this.options.maxExecutorFailures;
    if (++this.executorsLost >= limit) {
      throw new JobError(
        { kind: "executorFailures", limit },
        `the job reached maxExecutorFailures (${limit})`,
        error,
      );
    }
    this.startExecutor();
  }

  private noteFailure(type: "taskFailed" | "fetchFailed", task: Task, error: Error): void {
    const { stage, attempt, partition, executor } = task;
    this.lastTaskError = error;
    this.options.onProgress?.({ type, stage: nameOf(this.plan, stage), attempt, partition, executor, error });
  }

  private observe(note: Note): void {
    const { onProgress } = this.options;
    if (note.type === "taskSucceeded") {
      onProgress?.({ ...note, type: "taskFinished", stage: nameOf(this.plan, note.stage) });
    } else if (note.type === "stageSubmitted" && note.partitions.length > 0) {
      // The last stage's tasks say nothing of how long this one's take.
      for (const executor of this.executors) executor.batchSize = 1;
      const stage = nameOf(this.plan, note.stage);
      onProgress?.({ type: "stageStarted", stage, attempt: note.attempt, tasks: note.partitions.length });
    } else this.history.observe(note);
  }
}
