import type { FetchFailure } from "@stagelab/scheduler";
import { mix } from "../random.js";
import { canServe } from "./shuffle-files.js";
import type { DrivenScheduler } from "./subject.js";
import type { ExecutorState, ShuffleRead, TaskRun, TaskRuns } from "./task-runs.js";

export interface StageShape {
  readonly partitions: number;
  /** In the order in which they are read. */
  readonly parents: readonly number[];
  /** Set if each run of a task gives different output. The scheduler is told so only for "indeterminate". */
  readonly output?: "indeterminate" | "undeclared" | undefined;
}

/** Works out what each task reads. A task reads all its inputs at launch, from the outputs registered at that moment. */
export class ShuffleReads {
  /** A cache of each map stage's registered outputs, so that a launch need not visit every output. */
  private latest: (ShuffleRead | undefined)[] = [];
  /** By stage: the reads of its latest task. The next task shares the array if nothing has changed. */
  private readonly lastReads: (readonly ShuffleRead[] | undefined)[] = [];
  private epoch = 0;
  /** Until a file migrates, every output is registered where it was written. */
  anyMigrated = false;

  constructor(
    private readonly scheduler: DrivenScheduler,
    private readonly runs: TaskRuns,
    private readonly stages: readonly StageShape[],
    private readonly executors: ReadonlyMap<string, ExecutorState>,
  ) {}

  /** Drops the cached outputs of one map stage, or of all stages. */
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
    let moved: Map<number, ExecutorState> | undefined;
    let checksum = 0;
    for (let partition = 0; partition < (this.stages[mapStage] as StageShape).partitions; partition++) {
      const registered = this.scheduler.outputRun(mapStage, partition);
      const run = registered && this.runs.of(registered);
      runs.push(run);
      if (!run) {
        failure ??= { kind: "fetchFailed", mapStage, blamed: undefined };
        continue;
      }
      const location = this.anyMigrated
        ? this.scheduler.outputLocation(mapStage, partition)
        : run.executor.id;
      const holder =
        location === run.executor.id
          ? run.executor
          : (this.executors.get(location as string) as ExecutorState);
      if (holder !== run.executor) moved = (moved ?? new Map()).set(partition, holder);
      if (!canServe(holder, run))
        failure ??= { kind: "fetchFailed", mapStage, blamed: { partition, executor: holder.id } };
      if (run.checksum) checksum = mix(mix(checksum, partition), run.checksum);
    }
    this.latest[mapStage] = { mapStage, runs, moved, failure, checksum };
    return this.latest[mapStage];
  }
}
