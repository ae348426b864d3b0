import {
  Scheduler,
  SchedulerCrash,
  type SchedulerEvent,
  type Task,
  type TaskEnd,
  type TaskSetView,
  type Variant,
} from "@stagelab/scheduler";
import { formatTask, formatTasks, jobSpec, type Setup, type Step, settingsOf } from "@stagelab/simulator";

/**
 * Writes a scenario's steps while a scheduler plays them. An offer does not name the task that it launches, so
 * only a scheduler can tell which offers give the launches of a log.
 */
export class Rehearsal {
  readonly running = new Map<string, Task>();
  /** Each with its host. */
  readonly alive = new Map<string, string>();
  /** The job has ended or the scheduler has crashed, so further steps would not be played. */
  isOver = false;
  private readonly written: Step[] = [];
  private readonly scheduler: Scheduler;
  private successes: Task[] = [];
  private timers = 0;

  constructor(setup: Setup, variant: Variant) {
    this.scheduler = new Scheduler(variant.scheduling, { settings: settingsOf(setup) });
    for (const { id, host } of setup.executors) this.register(id, host);
    this.send({ type: "jobSubmitted", job: jobSpec(setup, { id: 0, stage: setup.stages.length - 1 }) });
  }

  steps(): Step[] {
    for (const tasks of formatTasks(this.successes)) this.written.push({ op: "succeed", tasks });
    this.successes = [];
    return this.written;
  }

  liveSets(): TaskSetView[] {
    return [...this.scheduler.taskSets()].filter(({ isZombie }) => !isZombie);
  }

  find({ stage, attempt }: TaskSetView, partition: number): Task | undefined {
    return this.running.get(formatTask({ stage: stage.id, attempt, partition }));
  }

  add(executor: string, host: string): void {
    this.write({ op: "add", executor, host });
    this.register(executor, host);
  }

  /** Returns whether anything was launched. */
  offer(executor: string, cores: number): boolean {
    const before = this.running.size;
    this.send({ type: "offer", executor, cores });
    const launched = this.running.size - before;
    if (launched === 0) return false;
    const last = this.steps().at(-1);
    if (last?.op === "offer" && last.executor === executor) last.cores += launched;
    else this.write({ op: "offer", executor, cores: launched });
    return true;
  }

  end(task: Task, end: Exclude<TaskEnd, { kind: "killed" }>): void {
    if (this.isOver) return;
    const tasks = formatTask(task);
    if (end.kind === "succeeded") this.successes.push(task);
    else if (end.kind === "failed") this.write({ op: "fail", tasks });
    else {
      const blame = end.blamed && { mapPartition: end.blamed.partition, executor: end.blamed.executor };
      this.write({ op: "fetchFail", tasks, mapStage: end.mapStage, ...blame });
    }
    this.running.delete(tasks);
    this.send({ type: "taskEnded", task, end });
  }

  lose(executor: string, reason: "crash" | "preempted"): void {
    if (!this.alive.delete(executor)) return;
    this.write({ op: "lose", executor, ...(reason === "preempted" && { reason }) });
    for (const [key, task] of this.running) if (task.executor === executor) this.running.delete(key);
    this.send({ type: "executorLost", executor, reason });
  }

  removeWorker(host: string): void {
    this.write({ op: "removeWorker", host });
    this.send({ type: "workerRemoved", host });
  }

  resubmit(): void {
    if (this.timers > 0) this.write({ op: "resubmit" });
    for (; this.timers > 0; this.timers--) this.send({ type: "timerFired" });
  }

  private register(executor: string, host: string): void {
    this.alive.set(executor, host);
    this.send({ type: "executorAdded", executor, host });
  }

  private write(step: Step): void {
    if (!this.isOver) this.steps().push(step);
  }

  private send(event: SchedulerEvent): void {
    if (this.isOver) return;
    try {
      for (const command of this.scheduler.handle(event)) {
        if (command.type === "setTimer") this.timers++;
        if (command.type === "jobEnded") this.isOver = true;
        if (command.type !== "launch") continue;
        const { task } = command;
        this.running.set(formatTask(task), task);
      }
    } catch (error) {
      if (!(error instanceof SchedulerCrash)) throw error;
      this.isOver = true;
    }
  }
}
