import type {
  Command,
  HangSource,
  Retained,
  SchedulerEvent,
  SchedulerOptions,
  Task,
  Variant,
} from "@stagelab/scheduler";
import type { Setup } from "../scenario/jobs.js";
import { BatchedScheduler } from "./batched-scheduler.js";

/** All that the harness and the checkers need of a scheduler. A bridge to a real Spark can be one. */
export interface DrivenScheduler extends HangSource {
  /** Task sets are numbered from 0 as they are submitted, and so are the copies of each. */
  handle(event: SchedulerEvent): readonly Command[];
  /** Rises whenever a map output is unregistered. */
  readonly epoch: number;
  /** The launch whose output is registered for that partition. */
  outputRun(stage: number, partition: number): Pick<Task, "taskSet" | "copy"> | undefined;
  retained?(): Retained;
  /** Some pending tasks are queued in hash order, so an offer that takes only some of them cannot be replayed. */
  readonly hasUnorderedTasks?: boolean;
}

/** What is under test: a variant of the model, or a function that starts some other scheduler. */
export type Subject =
  | Pick<Variant, "scheduling" | "unrecorded">
  | (((options: SchedulerOptions, setup: Setup) => DrivenScheduler) & Pick<Variant, "unrecorded">);

export function startScheduler(subject: Subject, options: SchedulerOptions, setup: Setup): DrivenScheduler {
  return typeof subject === "function"
    ? subject(options, setup)
    : new BatchedScheduler(subject.scheduling, options);
}
