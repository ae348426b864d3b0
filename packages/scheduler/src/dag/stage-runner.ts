import type { Aborted, JobOutcome } from "../api/events.js";
import type { Settings } from "../api/settings.js";
import type { AttemptEnd } from "../inspect/notes.js";
import type { DagPort } from "../seams/dag-port.js";
import type { JobEnding, Rollback } from "../seams/stage-recovery.js";
import type { Context } from "../shared/context.js";
import type { TaskScheduler } from "../tasks/task-scheduler.js";
import type { OutputTracker } from "./output-tracker.js";
import type { Job, Stage } from "./stage.js";
import { bySerial, type StageGraph } from "./stage-graph.js";

/** Spark waits this long before a retry, so that one retry covers all the fetch failures from a lost executor. */
const RESUBMIT_DELAY_MS = 200;

const oldestJobFirst = (a: Stage, b: Stage): number => a.firstJob - b.firstJob || bySerial(a, b);

/** Starts and ends jobs and stage attempts. This is the `DagPort` that policies are given. */
export class StageRunner implements DagPort {
  readonly settings: Settings;
  /** The stages to submit when the resubmit timer fires. A stage here may also be running or waiting. */
  readonly failedStages = new Set<Stage>();
  readonly rollback: Rollback;
  /** The map-stage jobs that have started, by their final stage. */
  private readonly mapStageJobs = new Map<Stage, Job[]>();
  /** How many times a stage has stopped running or waiting without finishing. See `Stage.waitForParents`. */
  private abandoned = 0;

  constructor(
    private readonly context: Context,
    private readonly graph: StageGraph,
    private readonly tracker: OutputTracker,
    private readonly tasks: TaskScheduler,
  ) {
    this.settings = context.settings;
    this.rollback = context.policy.rollback(this);
  }

  stage(id: number): Stage | undefined {
    return this.graph.stages.get(id);
  }

  hasMapStageJob(stage: Stage): boolean {
    return this.mapStageJobs.has(stage);
  }

  startJob(job: Job): void {
    const final = job.stages.at(-1) as Stage;
    if (!this.graph.isActive(job)) return;
    if (final.isMapStage) {
      this.mapStageJobs.set(final, [...(this.mapStageJobs.get(final) ?? []), job]);
      this.submit([final]);
      if (final.isAvailable) this.endJob(job, { kind: "succeeded" });
    } else if (final.awaitedCount === 0) this.endJob(job, { kind: "succeeded" });
    else this.submit([final]);
  }

  /** Submits missing parents depth first. It does not recurse, because a long chain would overflow the call stack. */
  submit(stages: readonly Stage[]): void {
    const stack = stages.length > 1 ? stages.toSorted(oldestJobFirst).reverse() : stages.slice();
    for (let stage = stack.pop(); stage; stage = stack.pop()) {
      if (stage.isGone || stage.waiting || stage.running || this.failedStages.has(stage)) continue;
      const next =
        stage.waitForParents(this.tracker.losses + this.abandoned) ?? this.submitMissingTasks(stage);
      for (const other of next.reverse()) stack.push(other);
    }
  }

  /** Called when a map stage has no pending partition left. If outputs were lost meanwhile, it is submitted again. */
  completeMapStage(stage: Stage): void {
    this.endAttempt(stage, stage.isAvailable ? "finished" : "incomplete");
    this.tracker.epoch++;
    this.finishMapStageJobs(stage);
    this.submit(stage.isAvailable ? stage.wakeChildren() : [stage]);
  }

  completeResultStage(stage: Stage): void {
    this.endAttempt(stage, "finished");
    for (const job of stage.jobs) this.endJob(job, { kind: "succeeded" });
  }

  finishMapStageJobs(stage: Stage): void {
    if (!stage.isAvailable) return;
    for (const job of this.mapStageJobs.get(stage) ?? []) this.endJob(job, { kind: "succeeded" });
  }

  endAttempt(stage: Stage, how: AttemptEnd): void {
    stage.endAttempt(how);
    this.context.observer?.({ type: "stageEnded", stage: stage.id, attempt: stage.latestAttempt, how });
  }

  abandonAttempt(stage: Stage): void {
    stage.running = undefined;
    this.abandoned++;
  }

  wakeChildren(stage: Stage): Stage[] {
    this.abandoned++;
    return stage.wakeChildren();
  }

  markFailed(stage: Stage): void {
    this.failedStages.add(stage);
  }

  armResubmitTimer(): void {
    this.context.clock.arm("resubmit", RESUBMIT_DELAY_MS);
  }

  resubmitFailedStages(): void {
    const failed = [...this.failedStages];
    this.failedStages.clear();
    this.submit(failed);
  }

  abort(stage: Stage, abort: Aborted): void {
    const dependent = [...stage.jobs].filter((job) => this.graph.dependsOn(job, stage));
    for (const job of dependent) this.endJob(job, abort);
    if (stage.isGone) return;
    // Some job survived the abort, because it needs this stage only through a stage that has all its outputs.
    this.abandoned++;
    this.context.observer?.({ type: "abortIgnored", stage: stage.id, abort });
    this.context.policy.abortIgnored(stage, this);
  }

  endJob(job: Job, outcome: JobOutcome): void {
    if (!this.graph.isActive(job)) return;
    const final = job.stages.at(-1) as Stage;
    let ending: JobEnding = final.isMapStage ? "mapStageFinished" : "succeeded";
    if (outcome.kind !== "succeeded") ending = "failed";
    const others = this.mapStageJobs.get(final)?.filter((other) => other !== job);
    if (others?.length) this.mapStageJobs.set(final, others);
    else this.mapStageJobs.delete(final);
    for (const stage of this.graph.removeJob(job)) {
      const kill = this.context.policy.killsLeftovers(stage, ending);
      this.failedStages.delete(stage);
      stage.running = undefined;
      this.tasks.removeStage(stage, kill);
      this.notifyIfReleased(stage.id);
    }
    this.context.outbox.push({ type: "jobEnded", job: job.id, outcome });
  }

  releaseOutputs(stage: number): void {
    this.graph.releaseOutputs(stage);
    if (!this.stage(stage)) this.notifyIfReleased(stage);
  }

  countFailedAttempt(stage: Stage): Aborted | undefined {
    stage.hasFailedAttempt = true;
    stage.isExhausted = stage.attempts.fail(stage.latestAttempt);
    return this.abortIfExhausted(stage);
  }

  abortIfExhausted(stage: Stage): Aborted | undefined {
    if (!stage.isExhausted) return undefined;
    return { kind: "aborted", reason: "stageAttempts", stage: stage.id, limit: stage.attempts.limit };
  }

  awaitPartition(stage: Stage, partition: number): void {
    stage.awaitAgain(partition);
  }

  queueNotice(stage: Stage, partition: number): void {
    this.tasks.queueNotice(stage, partition);
  }

  raiseEpoch(): void {
    this.tracker.epoch++;
  }

  killTasks(stage: Stage, how?: "tasksOnly"): void {
    this.tasks.killTasks(stage, how);
  }

  discardTaskSets(stage: Stage): void {
    stage.discardedThrough = stage.latestAttempt;
    this.tasks.removeStage(stage, true);
  }

  unregisterOutputs(shuffle: number): void {
    const outputs = this.graph.outputs.get(shuffle);
    if (outputs) this.tracker.unregisterAll(outputs, "rollback");
  }

  discardResults(stage: Stage): void {
    for (let partition = 0; partition < stage.partitions; partition++) {
      if (stage.awaitAgain(partition))
        this.context.observer?.({ type: "resultDiscarded", stage: stage.id, partition });
    }
  }

  private notifyIfReleased(stage: number): void {
    if (!this.graph.outputs.has(stage)) this.rollback.released?.(stage);
  }

  /** Starts an attempt. One with no tasks uses up its number and ends at once: its waiting children are returned. */
  private submitMissingTasks(stage: Stage): Stage[] {
    this.rollback.beforeAttempt?.(stage, stage.oldestJob as Job);
    if (stage.isGone) return [];
    if (stage.barrier && stage.isMapStage) this.context.policy.beforeBarrierAttempt(stage, this);
    const partitions = stage.beginAttempt();
    this.context.observer?.({
      type: "stageSubmitted",
      stage: stage.id,
      attempt: stage.latestAttempt,
      partitions,
    });
    if (partitions.length > 0) {
      stage.running = this.tasks.submit(
        stage,
        partitions,
        (stage.oldestJob as Job).serial,
        this.tracker.epoch,
      );
      return [];
    }
    this.endAttempt(stage, "finished");
    this.context.policy.emptyAttempt(stage, this);
    return stage.wakeChildren().sort(oldestJobFirst);
  }
}
