import type { FetchFailure, Scheduler, StageSpec } from "@stagelab/scheduler";

/** Decides whether a task can fetch its input, from where the driver says it is and which disks are gone. */
export class ShuffleFiles {
  private readonly gone = new Set<string>();
  /** The epoch in which each map stage was last found whole, so that a task need not visit every output. */
  private readonly wholeIn = new Map<number, number>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly stages: ReadonlyMap<number, StageSpec>,
  ) {}

  destroy(executor: string): void {
    this.gone.add(executor);
    this.wholeIn.clear();
  }

  fetchFor(stage: number): FetchFailure | undefined {
    const { scheduler } = this;
    for (const mapStage of this.stages.get(stage)?.parents ?? []) {
      if (this.wholeIn.get(mapStage) === scheduler.epoch) continue;
      const { partitions } = this.stages.get(mapStage) as StageSpec;
      for (let partition = 0; partition < partitions; partition++) {
        const executor = scheduler.outputLocation(mapStage, partition);
        if (executor === undefined) return { kind: "fetchFailed", mapStage };
        if (this.gone.has(executor))
          return { kind: "fetchFailed", mapStage, blamed: { partition, executor } };
      }
      this.wholeIn.set(mapStage, scheduler.epoch);
    }
    return undefined;
  }
}
