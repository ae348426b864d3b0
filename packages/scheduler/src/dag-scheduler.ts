import type { Context, DagMessage, Success } from "./context.js";
import type { Aborted, FetchFailure, JobOutcome } from "./events.js";
import type { Executors } from "./executors.js";
import type { MapOutputs } from "./map-outputs.js";
import type { OutputTracker } from "./output-tracker.js";
import type { Job, Stage } from "./stage.js";
import { bySerial, type StageGraph } from "./stage-graph.js";
import type { TaskScheduler } from "./task-scheduler.js";
import type { TaskSet } from "./task-set.js";

/** Lets the fetch failures of one lost executor arrive before anything is rerun. */
const RESUBMIT_DELAY_MS = 200;

const oldestJobFirst = (a: Stage, b: Stage): number => a.firstJob - b.firstJob || bySerial(a, b);

/** The upper layer: decides which stages run, and which partitions each still waits for. */
export class DagScheduler {
  /** Waiting for the resubmit timer. A stage can be here while it runs or waits. */
  readonly failedStages = new Set<Stage>();
  private ignoredAborts = 0;

  constructor(
    private readonly context: Context,
    private readonly executors: Executors,
    private readonly graph: StageGraph,
    private readonly tracker: OutputTracker,
    private readonly tasks: TaskScheduler,
  ) {}

  receive(message: DagMessage): void {
    switch (message.type) {
      case "succeeded":
        this.taskSucceeded(message);
        break;
      case "resubmitted":
        this.taskRequeued(message.set, message.partition);
        break;
      case "fetchFailed":
        this.fetchFailed(message.set, message.partition, message.failure);
        break;
      case "taskSetFailed":
        this.abortStage(message.stage, message.abort);
        break;
      case "executorAdded":
        this.tracker.executorAdded(message.executor);
        break;
      case "executorLost":
        this.tracker.executorLost(message.executor, message.withWorker);
        break;
      case "workerRemoved":
        this.tracker.hostLost(message.host);
        break;
      case "jobSubmitted":
        this.startJob(message.job);
        break;
      case "jobCancelled":
        if (!message.job.ended) this.endJob(message.job, { kind: "cancelled" });
        break;
      case "resubmitFailedStages": {
        const failed = [...this.failedStages].sort(oldestJobFirst);
        this.failedStages.clear();
        this.submitStages(failed);
      }
    }
  }

  private startJob(job: Job): void {
    const result = job.stages.at(-1) as Stage;
    if (job.ended) return;
    if (result.awaitedCount === 0) this.endJob(job, { kind: "succeeded" });
    else this.submitStages([result]);
  }

  /** Depth first with a stack of its own, since a chain can be deeper than the call stack. */
  private submitStages(stages: Stage[]): void {
    const stack = stages.reverse();
    for (let stage = stack.pop(); stage; stage = stack.pop()) {
      if (stage.waiting || stage.running || this.failedStages.has(stage)) continue;
      let next = stage.parentsToSubmit(this.tracker.losses + this.ignoredAborts);
      if (next) stage.waiting = true;
      else if (this.submitMissingTasks(stage)) continue;
      else next = this.wakeChildren(stage);
      for (const other of next.reverse()) stack.push(other);
    }
  }

  /** Returns whether there were any. An attempt with none still uses up its number. */
  private submitMissingTasks(stage: Stage): boolean {
    const partitions = stage.beginAttempt();
    this.context.observer?.({
      type: "stageSubmitted",
      stage: stage.id,
      attempt: stage.latestAttempt,
      partitions,
    });
    if (partitions.length > 0) {
      stage.running = this.tasks.submit(stage, partitions, this.tracker.epoch);
      return true;
    }
    this.endAttempt(stage, "finished");
    if (this.context.policy.emptyStageRaisesEpoch) this.tracker.epoch++;
    return false;
  }

  private wakeChildren(stage: Stage): Stage[] {
    const woken: Stage[] = [];
    for (const child of stage.children) {
      if (child.waiting) woken.push(child);
      child.waiting = false;
    }
    return woken.sort(oldestJobFirst);
  }

  private endAttempt(stage: Stage, how: "finished" | "incomplete" | "fetchFailed"): void {
    stage.running = undefined;
    if (how !== "fetchFailed") {
      stage.attempts.reset();
      stage.hasFailedAttempt = false;
    }
    this.context.observer?.({ type: "stageEnded", stage: stage.id, attempt: stage.latestAttempt, how });
  }

  private taskRequeued({ stage, attempt }: TaskSet, partition: number): void {
    if (attempt < stage.latestAttempt && this.context.policy.ignoresRequeueOfOldAttempt) return;
    stage.setAwaited(partition, true);
  }

  taskSucceeded({ set, partition, executor }: Success): void {
    const { stage } = set;
    if (stage.isGone) return;
    if (set.attempt < stage.latestAttempt && this.context.policy.crossMarking === "queued") {
      this.tasks.queueNotice(stage, partition);
    }
    // Even a possibly bogus success ends the wait. The stage is then submitted again for that partition.
    stage.setAwaited(partition, false);
    if (!stage.outputs) {
      if (stage.awaitedCount > 0) return;
      this.endAttempt(stage, "finished");
      for (const job of stage.jobs) this.endJob(job, { kind: "succeeded" });
      return;
    }
    this.tracker.accept(stage.outputs, partition, executor, set.epoch);
    if (!stage.running || stage.awaitedCount > 0) return;
    this.endAttempt(stage, stage.isAvailable ? "finished" : "incomplete");
    this.tracker.epoch++;
    this.submitStages(stage.isAvailable ? this.wakeChildren(stage) : [stage]);
  }

  private fetchFailed({ stage, attempt, epoch }: TaskSet, partition: number, failure: FetchFailure): void {
    if (stage.isGone) return;
    if (attempt !== stage.latestAttempt) {
      this.context.observer?.({ type: "fetchFailureIgnored", stage: stage.id, attempt, partition });
      return;
    }
    const mapStage = this.graph.stages.get(failure.mapStage) as Stage;
    const exhausted = stage.attempts.fail(attempt);
    stage.hasFailedAttempt = true;
    if (stage.running) this.endAttempt(stage, "fetchFailed");
    const { blamed } = failure;
    if (blamed) {
      this.tracker.unfetchable(
        mapStage.outputs as MapOutputs,
        blamed.partition,
        this.executors.named(blamed.executor),
      );
    }
    if (exhausted) {
      this.abortStage(stage, {
        kind: "aborted",
        reason: "stageAttempts",
        stage: stage.id,
        limit: stage.attempts.limit,
      });
    } else {
      if (!this.failedStages.has(stage))
        this.context.commands.push({ type: "setTimer", delayMs: RESUBMIT_DELAY_MS });
      this.failedStages.add(stage).add(mapStage);
    }
    if (blamed) this.tracker.blame(this.executors.named(blamed.executor), epoch);
  }

  private abortStage(stage: Stage, abort: Aborted): void {
    const dependent = [...stage.jobs].filter((job) => this.graph.dependsOn(job, stage));
    for (const job of dependent) this.endJob(job, abort);
    if (stage.isGone) return;
    // The jobs that are left reach the stage only through finished ones.
    this.ignoredAborts++;
    this.context.observer?.({ type: "abortIgnored", stage: stage.id, abort });
    if (this.context.policy.recoversFromIgnoredAbort) this.giveUp(stage);
  }

  /** Nothing waits for the stage any more. It runs again only if a job comes to lack it. */
  private giveUp(stage: Stage): void {
    if (stage.running?.isZombie) stage.running = undefined;
    const woken = [stage];
    for (const each of woken) for (const child of this.wakeChildren(each)) woken.push(child);
    this.submitStages(woken.filter(({ outputs }) => !outputs).sort(oldestJobFirst));
  }

  private killsLeftovers({ running, hasFailedAttempt, outputs }: Stage, succeeded: boolean): boolean {
    switch (this.context.policy.leftoverTasks) {
      case "runOn":
        return running !== undefined && !succeeded;
      case "killActiveStages":
        return running !== undefined || hasFailedAttempt || (succeeded && !outputs);
      default:
        return true;
    }
  }

  private endJob(job: Job, outcome: JobOutcome): void {
    for (const stage of this.graph.removeJob(job)) {
      const kill = this.killsLeftovers(stage, outcome.kind === "succeeded");
      this.failedStages.delete(stage);
      stage.running = undefined;
      this.tasks.removeStage(stage, kill);
    }
    this.context.commands.push({ type: "jobEnded", job: job.id, outcome });
  }
}
