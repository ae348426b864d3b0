import assert from "node:assert/strict";
import {
  type Command,
  type JobOutcome,
  type JobSpec,
  type Location,
  OfferBatch,
  Scheduler,
  type SchedulerEvent,
  type Scheduling,
  TaskBatch,
  type TaskEnd,
} from "@stagelab/scheduler";
import type { Ending } from "../workloads/workload.js";

export const EXECUTORS = 200;

export const executorAt = (index: number): Required<Location> & { executor: string } => ({
  executor: String(index),
  host: `host-${index}`,
});

/** Partition `p` prefers executor `p % executors`. */
export function preferEach(executors: number): (partition: number) => readonly Location[] | undefined {
  const locations = Array.from({ length: executors }, (_, index) => [executorAt(index)]);
  return (partition) => locations[partition % executors];
}

/**
 * Executors, one a host, whose tasks end at once. What is timed is the scheduler, through its batched path.
 * An executor's number is its index.
 */
export class InstantCluster {
  readonly scheduler: Scheduler;
  private readonly idle = new OfferBatch();
  private readonly running = new TaskBatch();
  private readonly names: string[] = [];
  private readonly outcomes: JobOutcome[] = [];
  private jobs = 0;

  constructor(scheduling: Scheduling, executors = EXECUTORS) {
    this.scheduler = new Scheduler(scheduling);
    for (let index = 0; index < executors; index++) this.add();
  }

  /** One more executor, of one core. */
  add(): void {
    const index = this.names.length;
    const { executor, host } = executorAt(index);
    this.names.push(executor);
    this.send({ type: "executorAdded", executor, host });
    this.idle.add(index, 1);
  }

  preempt(index: number): void {
    this.send({ type: "executorLost", executor: this.names[index] as string, reason: "preempted" });
  }

  submit(job: JobSpec): void {
    this.jobs++;
    this.send({ type: "jobSubmitted", job });
  }

  /** Ends one of the running tasks with something other than a success. */
  fail(row: number, end: TaskEnd): void {
    const task = this.running.task(row, this.names[this.running.executor[row] as number] as string);
    this.send({ type: "taskEnded", task, end });
  }

  /**
   * Runs in rounds until nothing launches. `perform` stands for the work of a round's tasks. Then they succeed,
   * apart from any that it failed or whose executor it took, since the scheduler ignores a second end.
   */
  drain(perform: (running: TaskBatch) => void): Ending {
    const { scheduler, idle, running } = this;
    for (;;) {
      running.size = 0;
      this.obey(scheduler.offer(idle, running));
      if (running.size === 0) return this.ending();
      perform(running);
      this.obey(scheduler.succeed(running));
      idle.addFreedBy(running);
    }
  }

  private send(event: SchedulerEvent): void {
    this.obey(this.scheduler.handle(event));
  }

  /** Every round offers every idle core, so only the end of a job needs anything done. */
  private obey(commands: readonly Command[]): void {
    for (const command of commands) if (command.type === "jobEnded") this.outcomes.push(command.outcome);
  }

  private ending(): Ending {
    if (this.outcomes.some(({ kind }) => kind === "aborted")) return { outcome: "aborted" };
    if (this.outcomes.length < this.jobs) {
      let stranded = 0;
      for (const stage of this.scheduler.stages())
        if (stage.running) stranded += stage.awaitedPartitions().length;
      return { outcome: "hung", stranded };
    }
    const { jobs, stages, shuffles, taskSets } = this.scheduler.retained();
    assert.ok(
      jobs + stages + shuffles + taskSets === 0,
      "the scheduler holds state after the last job ended",
    );
    return { outcome: "finished" };
  }
}

/** The check of a run that finished. `runs` counts each task's launches. */
export function assertEachRan(runs: Uint8Array, times: number): void {
  const task = runs.findIndex((count) => count !== times);
  assert.ok(task < 0, `task ${task} ran ${runs[task]} times, not ${times}`);
}
