import type { FetchFailure } from "@stagelab/scheduler";
import type { ExecutorState, ShuffleRead, TaskRun } from "./task-runs.js";

/** One map output as a task was told to read it. */
export interface Input {
  /** What the task reports if it cannot fetch the output. */
  readonly failure: FetchFailure;
  /** The executor's files are gone, or it never had this one. */
  readonly isGone: boolean;
}

/** Undefined if the partition had no output when the task launched. */
export function inputOf({ mapStage, runs, moved }: ShuffleRead, partition: number): Input | undefined {
  const run = runs[partition];
  if (!run) return undefined;
  const holder = moved?.get(partition) ?? run.executor;
  return {
    failure: { kind: "fetchFailed", mapStage, blamed: { partition, executor: holder.id } },
    isGone: !canServe(holder, run),
  };
}

export const canServe = (holder: ExecutorState, { executor, migratedTo }: TaskRun): boolean =>
  !holder.filesGone && (holder === executor || migratedTo?.includes(holder) === true);

/** Copies each file that `from` holds and has not yet copied. Returns the runs that wrote them. */
export function migrateFiles(runs: Iterable<TaskRun>, from: ExecutorState, to: ExecutorState): TaskRun[] {
  const moved: TaskRun[] = [];
  for (const run of runs) {
    if (!run.succeeded || (run.migratedTo?.at(-1) ?? run.executor) !== from) continue;
    run.migratedTo = [...(run.migratedTo ?? []), to];
    moved.push(run);
  }
  return moved;
}
