import type {
  Aborted,
  DagPort,
  FailedFetch,
  OutputVerdict,
  Rollback,
  StageView,
  TaskSetView,
} from "@stagelab/scheduler";
import { extend, type Patch, replace } from "./patch.js";

// What the faults of the `rollback` seam share. Spark grew its guard against mixed outputs one rule at a time.

/** The newer rule acts first, and its answer stands. */
export class Layered implements Rollback {
  constructor(
    private readonly newer: Rollback,
    private readonly older: Rollback,
  ) {}

  fetchFailed(failure: FailedFetch): void {
    this.newer.fetchFailed?.(failure);
    this.older.fetchFailed?.(failure);
  }

  beforeAttempt(stage: StageView): void {
    this.newer.beforeAttempt?.(stage);
    if (!stage.isGone) this.older.beforeAttempt?.(stage);
  }

  standsInForRetry(attempt: TaskSetView): boolean | undefined {
    return this.newer.standsInForRetry?.(attempt) ?? this.older.standsInForRetry?.(attempt);
  }

  admitsResult(attempt: TaskSetView, partition: number): boolean | undefined {
    return this.newer.admitsResult?.(attempt, partition) ?? this.older.admitsResult?.(attempt, partition);
  }

  judgeOutput(attempt: TaskSetView, partition: number, checksum: number): OutputVerdict | undefined {
    return (
      this.newer.judgeOutput?.(attempt, partition, checksum) ??
      this.older.judgeOutput?.(attempt, partition, checksum)
    );
  }

  outputRegistered(attempt: TaskSetView, partition: number, checksum: number): void {
    this.newer.outputRegistered?.(attempt, partition, checksum);
    this.older.outputRegistered?.(attempt, partition, checksum);
  }

  released(stage: number): void {
    this.newer.released?.(stage);
    this.older.released?.(stage);
  }
}

export const addRule = (rule: (dag: DagPort) => Rollback): Patch =>
  extend("rollback", (older) => (dag) => new Layered(rule(dag), older(dag)));

export const AVOID_RANDOM_OUTPUT =
  "Checkpoint the random data to reliable storage before its shuffle, or derive the key from the row.";

/** Spark's rules rest on this: no task set takes the word of another that a partition is finished. */
export const independentTaskSets = replace({ finishedPartitions: undefined, tellOtherAttempts() {} });

/** With checksum retry on, Spark goes by checksums and not by what a stage declares. */
export const isDeclared = (stage: StageView, dag: DagPort): boolean =>
  stage.indeterminate && !dag.settings.checksumRetry;

export const lacksDeclaredOutput = (stage: StageView, dag: DagPort): boolean =>
  stage.isMapStage && !stage.isAvailable && isDeclared(stage, dag);

/**
 * The attempt that Spark numbers 0. It makes a new stage for a later job, and numbers from 0 again, or from 1 once the
 * stage has been skipped: `Stage.increaseAttemptIdOnFirstSkip`.
 */
export const attemptZero = (stage: StageView): number => stage.firstAttempt - (stage.wasSkipped ? 1 : 0);

export const isDeclaredRetry = (stage: StageView, dag: DagPort): boolean =>
  lacksDeclaredOutput(stage, dag) && stage.latestAttempt >= attemptZero(stage);

export const isOldIndeterminate = ({ stage, attempt }: TaskSetView): boolean =>
  stage.indeterminate && attempt < stage.latestAttempt;

export const hasFinishedTasks = (stage: StageView): boolean => stage.missingCount < stage.partitions;

export const cannotRollBack = ({ id }: StageView): Aborted => ({
  kind: "aborted",
  reason: "indeterminate",
  stage: id,
});

/** `DAGScheduler.collectSucceedingStages`, without the stage itself. It sees active jobs only. */
export function succeedingStages(stage: StageView): StageView[] {
  const found = new Set(stage.children);
  for (const each of found) for (const child of each.children) found.add(child);
  return [...found].sort((a, b) => a.id - b.id);
}

/** `DAGScheduler.filterAndAbortUnrollbackableStages`: a result cannot be taken back. */
export function abortIfResultsAreIn(stages: readonly StageView[], dag: DagPort): void {
  for (const stage of stages) {
    if (!stage.isMapStage && hasFinishedTasks(stage)) dag.abort(stage, cannotRollBack(stage));
  }
}

/** For a result that was computed from replaced input. Its task may have written something, so it is not run again. */
export function refuseResult({ stage }: TaskSetView, partition: number, dag: DagPort): false {
  if (!stage.has(partition)) dag.abort(stage, cannotRollBack(stage));
  return false;
}
