import type { Pipe } from "./pipe-seam.js";
import type { Settings } from "./settings.js";

/** A stack of task indexes. It may hold a task twice, or one that no longer needs to run. */
export interface PendingList {
  add(task: number): void;
  /** Removes entries from the top until one can launch, and returns that one. */
  take(canLaunch: (task: number) => boolean): number | undefined;
}

export type PendingScope = "executor" | "host" | "rack" | "noPreference" | "all";

/**
 * The task scheduler's record of one stage's finished partitions. A new task set starts with these
 * marked as finished. The record is dropped when a live task set completes.
 * An executor is a small integer that stands for it.
 */
export interface FinishedPartitions {
  /** The task scheduler saw a success. The DAG scheduler has yet to. */
  add(partition: number, executor: number): void;
  has(partition: number): boolean;
  /** The task scheduler lost an executor, with whatever map outputs of this stage it held. */
  executorLost?(executor: number): void;
  /** The DAG scheduler unregistered this output, or discarded it as possibly bogus. */
  outputLost?(partition: number, executor: number): void;
}

export type CopyState = "running" | "succeeded" | "failed";

/** Counts the copies of each task in one task set. A task launches only while it is idle. */
export interface TaskCopies {
  launched(task: number): void;
  succeeded(task: number): void;
  failed(task: number): void;
  /**
   * An executor is lost on which a finished map task had a copy in this state.
   * Returns whether the task must run again.
   */
  lost(task: number, copy: CopyState): boolean;
  isIdle(task: number): boolean;
}

/** Counts one stage's consecutive attempts that ended in a fetch failure. */
export interface StageAttempts {
  readonly limit: number;
  /** Returns whether the limit is reached. */
  fail(attempt: number): boolean;
  reset(): void;
}

/** One policy for each seam. */
export interface Scheduling {
  /** `expected` is how many tasks are about to be added, or 0 if that is not known. */
  readonly pendingList: (scope: PendingScope, expected: number) => PendingList;
  readonly taskCopies: (tasks: number) => TaskCopies;
  readonly stageAttempts: (settings: Settings) => StageAttempts;
  /** Without a record, no task set starts with anything marked. */
  readonly finishedPartitions: ((partitions: number) => FinishedPartitions) | undefined;
  /** When a new task set is marked from the record. One that finishes outside the pool is a crash. */
  readonly preMarking: "beforeJoiningPool" | "afterJoiningPool";
  /** How other attempts learn of a success: at once, or by a notice that the DAG scheduler queues. */
  readonly crossMarking: "immediate" | "queued";
  /** What becomes of tasks that a job leaves behind. Even `runOn` kills the running stages of one that fails. */
  readonly leftoverTasks: "runOn" | "killActiveStages" | "killAll";
  readonly successResetsFailures: boolean;
  /** A result can arrive after the loss of its executor has already failed the task. */
  readonly ignoresResultOfEndedTask: boolean;
  /** Otherwise an executor lost with its files intact hides their later loss in the same epoch. */
  readonly lostFilesHaveOwnEpoch: boolean;
  readonly lostWorkerDropsHost: boolean;
  readonly emptyStageRaisesEpoch: boolean;
  /** Otherwise a queued word from an old task set makes the stage wait for a task that the new one lacks. */
  readonly ignoresRequeueOfOldAttempt: boolean;
  /** An abort spares a job that reaches the stage only through finished ones. Otherwise that job may yet wait for it. */
  readonly recoversFromIgnoredAbort: boolean;
}

export interface Variant {
  readonly scheduling: Scheduling;
  readonly pipe: Pipe;
}
