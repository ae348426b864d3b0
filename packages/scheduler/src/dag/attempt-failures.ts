import type { FetchFailure } from "../api/events.js";
import type { OutputLossCause } from "../inspect/notes.js";
import type { Context } from "../shared/context.js";
import type { Attempt } from "../tasks/messages.js";
import type { MapOutputs } from "./map-outputs.js";
import type { OutputTracker } from "./output-tracker.js";
import type { Stage } from "./stage.js";
import type { StageRunner } from "./stage-runner.js";

/** The two ways in which one task's failure ends its whole attempt: a fetch failure, and any failure in a barrier stage. */
export class AttemptFailures {
  constructor(
    private readonly context: Context,
    private readonly tracker: OutputTracker,
    private readonly runner: StageRunner,
  ) {}

  fetchFailed({ stage: view, attempt, epoch }: Attempt, partition: number, end: FetchFailure): void {
    const { context, runner, tracker } = this;
    const { policy, settings } = context;
    const stage = view as Stage;
    if (stage.isGone || attempt <= stage.discardedThrough) return;
    if (attempt !== stage.latestAttempt) {
      context.observer?.({ type: "fetchFailureIgnored", stage: stage.id, attempt, partition });
      return;
    }
    const mapStage = runner.stage(end.mapStage) as Stage;
    const inputs = mapStage.outputs as MapOutputs;
    const blamed = end.blamed && context.executors.named(end.blamed.executor);
    const isDecommissioning = blamed?.alive && !blamed.takesTasks;
    const counts = !isDecommissioning || policy.countsDecommissionFetchFailure(settings);
    stage.hasUncountedFailure ||= !counts;
    const exhausted = counts ? runner.countFailedAttempt(stage) : runner.abortIfExhausted(stage);
    if (stage.running) runner.endAttempt(stage, "fetchFailed");
    if (mapStage.barrier) tracker.unregisterAll(inputs, "fetchFailure");
    else if (blamed) tracker.unregisterUnfetchable(inputs, end.blamed.partition, blamed.index);
    if (stage.barrier) {
      policy.barrierFailed(stage, "fetch", runner);
      this.undoBarrierAttempt(stage, "fetchFailure");
    }
    const failure = { stage, mapStage, isFirst: !runner.failedStages.has(stage), exhausted };
    policy.fetchFailed(failure, runner);
    runner.rollback.fetchFailed?.(failure);
    if (blamed) tracker.blame(blamed, epoch);
  }

  barrierTaskFailed({ stage: view, attempt }: Attempt): void {
    const { runner } = this;
    const stage = view as Stage;
    if (stage.isGone || attempt <= stage.discardedThrough || attempt !== stage.latestAttempt) return;
    this.context.policy.barrierFailed(stage, "task", runner);
    if (stage.running) runner.endAttempt(stage, "barrierTaskFailed");
    const exhausted = runner.countFailedAttempt(stage);
    if (exhausted) runner.abort(stage, exhausted);
    else {
      this.undoBarrierAttempt(stage, "rollback");
      if (!runner.failedStages.has(stage)) runner.armResubmitTimer();
      runner.markFailed(stage);
    }
  }

  /** A barrier stage must run again in full, and results that the job has been given cannot be taken back. */
  private undoBarrierAttempt(stage: Stage, cause: OutputLossCause): void {
    if (stage.outputs) this.tracker.unregisterAll(stage.outputs, cause);
    else this.runner.abort(stage, { kind: "aborted", reason: "barrier", stage: stage.id });
  }
}
