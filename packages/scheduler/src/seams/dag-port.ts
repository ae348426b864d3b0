import type { Aborted } from "../api/events.js";
import type { Settings } from "../api/settings.js";
import type { ShuffleView, StageView } from "../inspect/views.js";

/** What a policy may ask of the DAG scheduler. */
export interface DagPort {
  readonly settings: Settings;
  /** The stages that wait for the resubmit timer. */
  readonly failedStages: ReadonlySet<StageView>;
  /** Every table of map outputs by stage id, those kept from ended jobs included. */
  readonly shuffles: ReadonlyMap<number, ShuffleView>;
  /** The stage with that id, if an active job needs it. */
  stage(id: number): StageView | undefined;
  hasMapStageJob(stage: StageView): boolean;

  markFailed(stage: StageView): void;
  armResubmitTimer(): void;
  /** Runs each stage, or its missing parents first. One that is running, waiting or failed is left alone. */
  submit(stages: readonly StageView[]): void;
  /** The children that waited for the stage wait no more, and are returned. */
  wakeChildren(stage: StageView): StageView[];
  /** The stage no longer counts as running. Its task sets are not told. */
  abandonAttempt(stage: StageView): void;
  /** Counts the latest attempt as failed. Returns the abort that is due if the stage has used up its attempts. */
  countFailedAttempt(stage: StageView): Aborted | undefined;
  /** Ends the jobs that reach the stage through stages which all lack outputs. */
  abort(stage: StageView, abort: Aborted): void;
  finishMapStageJobs(stage: StageView): void;

  /** The stage waits for that partition again. */
  awaitPartition(stage: StageView, partition: number): void;
  /** The result-getter pool will mark the partition as finished in whichever task set is then live. */
  queueNotice(stage: StageView, partition: number): void;
  raiseEpoch(): void;

  /** Asks every running task of the stage to stop, and makes its task sets zombies. Their ends still arrive. */
  killTasks(stage: StageView): void;
  /** Also forgets those task sets and what they finished, and drops what they have in either queue. */
  discardTaskSets(stage: StageView): void;
  unregisterOutputs(shuffle: number): void;
  /** A result stage lacks all of its partitions again. Right only while its job holds its results. */
  discardResults(stage: StageView): void;
}
