import type { Aborted } from "../api/events.js";
import type { Settings } from "../api/settings.js";
import type { StageView } from "../inspect/views.js";

/** The DAG scheduler's operations that a policy may call. */
export interface DagPort {
  readonly settings: Settings;
  /** The stages that wait for the resubmit timer. */
  readonly failedStages: ReadonlySet<StageView>;
  /** The stage with that id, if an active job needs it. */
  stage(id: number): StageView | undefined;
  hasMapStageJob(stage: StageView): boolean;

  markFailed(stage: StageView): void;
  armResubmitTimer(): void;
  /** Spark's `submitStage`: runs each stage, or first its missing parents. Skips a running, waiting or failed stage. */
  submit(stages: readonly StageView[]): void;
  /** Takes the stage's children out of the waiting stages and returns them. It does not submit them. */
  wakeChildren(stage: StageView): StageView[];
  /** Takes the stage out of the running stages. Its task sets are not told, and carry on. */
  abandonAttempt(stage: StageView): void;
  /** Counts the latest attempt as failed. If that reaches the limit on attempts, returns the abort to pass to `abort`. */
  countFailedAttempt(stage: StageView): Aborted | undefined;
  /** Spark's `abortStage`: fails the jobs that need the stage, unless they need it only through a finished stage. */
  abort(stage: StageView, abort: Aborted): void;
  finishMapStageJobs(stage: StageView): void;

  /** Puts the partition back among those that the DAG scheduler is waiting for. */
  awaitPartition(stage: StageView, partition: number): void;
  /** Queues a notice in the result-getter pool. On delivery, it marks the partition finished in the live task set. */
  queueNotice(stage: StageView, partition: number): void;
  raiseEpoch(): void;

  /** Asks the stage's running tasks to stop, and makes its task sets zombies unless told not to. Each task still reports its end. */
  killTasks(stage: StageView, how?: "tasksOnly"): void;
  /** Like `killTasks`, but also forgets the task sets. Whatever they report later, or have queued, is ignored. */
  discardTaskSets(stage: StageView): void;
  unregisterOutputs(shuffle: number): void;
  /** Discards a result stage's results, so that all its tasks run again. Safe only if its job has `holdsResults`. */
  discardResults(stage: StageView): void;
}
