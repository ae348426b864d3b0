import type { Command, Retained, SchedulerEvent, SchedulerOptions, Task, Variant } from "@stagelab/scheduler";
import { BatchedScheduler } from "./batched-scheduler.js";

/** All that the harness and the checkers need of a scheduler. A bridge to a real Spark can be one. */
export interface DrivenScheduler {
  /** Task sets are numbered from 0 as they are submitted, and so are the copies of each. */
  handle(event: SchedulerEvent): readonly Command[];
  /** Rises whenever a map output is unregistered. */
  readonly epoch: number;
  /** The launch whose output is registered for that partition. */
  outputRun(stage: number, partition: number): Pick<Task, "taskSet" | "copy"> | undefined;
  retained?(): Retained;
}

/** What is under test: a variant of the model, or a function that starts some other scheduler. */
export type Subject =
  | Pick<Variant, "scheduling" | "unrecorded">
  | (((options: SchedulerOptions) => DrivenScheduler) & Pick<Variant, "unrecorded">);

export function startScheduler(subject: Subject, options: SchedulerOptions): DrivenScheduler {
  return typeof subject === "function" ? subject(options) : new BatchedScheduler(subject.scheduling, options);
}
