import type { DagPort, StageView, TaskSetView } from "@stagelab/scheduler";

/** Rolls stages back as Spark 4.1.1 does, and remembers which of their attempts no longer count. */
export class RolledBack {
  /** `Stage.maxAttemptIdToIgnore` */
  private readonly through = new Map<StageView, number>();

  constructor(private readonly dag: DagPort) {}

  has({ stage, attempt }: TaskSetView): boolean {
    return attempt <= (this.through.get(stage) ?? -1);
  }

  hasLatestAttemptOf(stage: StageView): boolean {
    return this.through.get(stage) === stage.latestAttempt;
  }

  /** The end of `DAGScheduler.rollbackSucceedingStages`. A result stage that is running is left to run. */
  add(stages: readonly StageView[]): void {
    for (const stage of stages.toSorted((a, b) => Number(!a.running) - Number(!b.running))) {
      if (stage.isMapStage && (!stage.running || this.cancelAndRetry(stage)))
        this.dag.unregisterOutputs(stage.id);
      this.through.set(stage, stage.latestAttempt);
    }
  }

  /** `DAGScheduler.cancelStageAndTryResubmit`. Returns whether the stage has an attempt left. */
  private cancelAndRetry(stage: StageView): boolean {
    const { dag } = this;
    dag.killTasks(stage);
    const exhausted = dag.countFailedAttempt(stage);
    dag.abandonAttempt(stage);
    if (exhausted) dag.abort(stage, exhausted);
    else if (!dag.failedStages.has(stage)) {
      dag.markFailed(stage);
      dag.armResubmitTimer();
    }
    return !exhausted;
  }
}
