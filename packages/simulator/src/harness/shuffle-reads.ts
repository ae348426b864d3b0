import type { FetchFailure } from "@stagelab/scheduler";
import { mix } from "../random.js";
import type { DrivenScheduler } from "./subject.js";
import type { ShuffleRead, TaskRun, TaskRuns } from "./task-runs.js";

export interface StageShape {
  readonly partitions: number;
  /** In the order in which they are read. */
  readonly parents: readonly number[];
  /** Each run of one of its tasks gives different output, and the stage says so or does not. */
  readonly output?: "indeterminate" | "undeclared" | undefined;
}

export function fetchFailureOf({ task }: TaskRun): FetchFailure {
  const { stage: mapStage, partition, executor } = task;
  return { kind: "fetchFailed", mapStage, blamed: { partition, executor } };
}

/** A task reads all its inputs at its launch: the runs that are registered with the driver at that moment. */
export class ShuffleReads {
  /** By map stage. Kept until it may have changed, so that a task need not visit every output. */
  private latest: (ShuffleRead | undefined)[] = [];
  /** By reading stage, so that its tasks share one list. */
  private readonly lastReads: (readonly ShuffleRead[] | undefined)[] = [];
  private epoch = 0;

  constructor(
    private readonly scheduler: DrivenScheduler,
    private readonly runs: TaskRuns,
    private readonly stages: readonly StageShape[],
  ) {}

  /** Without a stage, any may have changed. */
  invalidate(stage?: number): void {
    if (stage === undefined) this.latest = [];
    else if (this.latest[stage]) this.latest[stage] = undefined;
  }

  fetchFor(run: TaskRun): void {
    const { parents, output } = this.stages[run.task.stage] as StageShape;
    if (this.epoch !== this.scheduler.epoch) this.invalidate();
    this.epoch = this.scheduler.epoch;
    const { stage } = run.task;
    const shared = this.lastReads[stage];
    if (shared && this.areLatest(shared)) run.reads = shared;
    else
      run.reads = this.lastReads[stage] = parents.map((parent) => this.latest[parent] ?? this.read(parent));
    for (const { failure, checksum } of run.reads) {
      run.fetchFailure ??= failure;
      if (checksum !== 0) run.checksum = mix(run.checksum, checksum);
    }
    if (output) run.checksum = mix(1, run.serial);
  }

  private areLatest(reads: readonly ShuffleRead[]): boolean {
    for (const read of reads) if (this.latest[read.mapStage] !== read) return false;
    return true;
  }

  private read(mapStage: number): ShuffleRead {
    const runs: (TaskRun | undefined)[] = [];
    let failure: FetchFailure | undefined;
    let checksum = 0;
    for (let partition = 0; partition < (this.stages[mapStage] as StageShape).partitions; partition++) {
      const registered = this.scheduler.outputRun(mapStage, partition);
      const run = registered && this.runs.of(registered);
      runs.push(run);
      if (!run) failure ??= { kind: "fetchFailed", mapStage, blamed: undefined };
      else if (run.executor.filesGone) failure ??= fetchFailureOf(run);
      if (run?.checksum) checksum = mix(mix(checksum, partition), run.checksum);
    }
    this.latest[mapStage] = { mapStage, runs, failure, checksum };
    return this.latest[mapStage];
  }
}
