import assert from "node:assert/strict";
import {
  type JobOutcome,
  type JobSpec,
  type Location,
  Scheduler,
  type SchedulerEvent,
  type Scheduling,
  type Task,
  type TaskEnd,
} from "@stagelab/scheduler";
import type { Ending } from "../workloads/workload.js";

export const EXECUTORS = 200;
export const SUCCEEDED: TaskEnd = { kind: "succeeded" };

export const executorAt = (index: number): Required<Location> & { executor: string } => ({
  executor: String(index),
  host: `host-${index}`,
});

/** Partition `p` prefers executor `p % executors`. */
export function preferEach(executors: number): (partition: number) => readonly Location[] | undefined {
  const locations = Array.from({ length: executors }, (_, index) => [executorAt(index)]);
  return (partition) => locations[partition % executors];
}

/** One-core executors, one a host, whose tasks end at once in launch order. What is timed is the scheduler. */
export class InstantCluster {
  readonly scheduler: Scheduler;
  private readonly idle: string[] = [];
  /** By number. A set of 100,000 names would cost more than the scheduler. */
  private readonly lost: boolean[] = [];
  private running: Task[] = [];
  private readonly outcomes: JobOutcome[] = [];
  private jobs = 0;
  private offersWanted = false;

  constructor(scheduling: Scheduling, executors = EXECUTORS) {
    this.scheduler = new Scheduler(scheduling);
    for (let index = executors - 1; index >= 0; index--) this.add(index);
  }

  add(index: number): void {
    const { executor, host } = executorAt(index);
    this.send({ type: "executorAdded", executor, host });
    this.idle.push(executor);
    this.offersWanted = true;
  }

  preempt(index: number): void {
    const { executor } = executorAt(index);
    this.lost[index] = true;
    this.send({ type: "executorLost", executor, reason: "preempted" });
  }

  submit(job: JobSpec): void {
    this.jobs++;
    this.send({ type: "jobSubmitted", job });
  }

  /** Runs until nothing is left to happen. `perform` stands for each task's work. */
  drain(perform: (task: Task) => TaskEnd): Ending {
    this.offerIdleCores();
    while (this.running.length > 0) {
      const round = this.running;
      this.running = [];
      for (const task of round) {
        if (this.isLost(task.executor)) continue;
        if (!this.send({ type: "taskEnded", task, end: perform(task), offer: 1 }))
          this.idle.push(task.executor);
        if (this.offersWanted) this.offerIdleCores();
      }
    }
    return this.ending();
  }

  private isLost(executor: string): boolean {
    return this.lost.length > 0 && this.lost[Number(executor)] === true;
  }

  /** Returns whether a task launched. */
  private send(event: SchedulerEvent): boolean {
    const { running } = this;
    const before = running.length;
    for (const command of this.scheduler.handle(event)) {
      if (command.type === "launch") running.push(command.task);
      else if (command.type === "reviveOffers") this.offersWanted = true;
      else if (command.type === "jobEnded") this.outcomes.push(command.outcome);
    }
    return running.length > before;
  }

  /** Returns false if the core stays idle. */
  private offer(executor: string): boolean {
    return this.isLost(executor) || this.send({ type: "offer", executor, cores: 1 });
  }

  private offerIdleCores(): void {
    const { idle } = this;
    this.offersWanted = false;
    while (idle.length > 0 && this.offer(idle.at(-1) as string)) idle.pop();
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
