import {
  type Command,
  type HangSource,
  InputError,
  type Retained,
  type SchedulerEvent,
  type SchedulerOptions,
  type Task,
  type Variant,
} from "@stagelab/scheduler";
import type { Setup } from "../scenario/jobs.js";
import { BatchedScheduler } from "./batched-scheduler.js";

/** What the harness and the checkers need from a scheduler. The model and the bridge to real Spark both implement it. */
export interface DrivenScheduler extends HangSource {
  /** Task sets must be numbered from 0 in order of submission, and each one's copies from 0 in order of launch. */
  handle(event: SchedulerEvent): readonly Command[];
  /** Rises whenever a map output is unregistered. */
  readonly epoch: number;
  /** The launch whose output is registered for that partition. */
  outputRun(stage: number, partition: number): Pick<Task, "taskSet" | "copy"> | undefined;
  retained?(): Retained;
  /** How often real Spark has told each kind of thing to the rest of the driver, such as its listeners. */
  readonly told?: ReadonlyMap<string, number>;
  /** True while Spark has pending tasks in hash order. An offer that took only some of them could not be replayed. */
  readonly hasUnorderedTasks?: boolean;
}

/** Thrown by a scheduler in another process that did not return from an event, and at every later start of it. */
export class SchedulerLoops extends InputError {}

/** What is under test: a variant of the model, or a function that starts some other scheduler. */
export type Subject =
  | Pick<Variant, "scheduling" | "unrecorded">
  | (((options: SchedulerOptions, setup: Setup) => DrivenScheduler) & Pick<Variant, "unrecorded">);

export function startScheduler(subject: Subject, options: SchedulerOptions, setup: Setup): DrivenScheduler {
  return typeof subject === "function"
    ? subject(options, setup)
    : new BatchedScheduler(subject.scheduling, options);
}
