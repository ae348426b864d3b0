import type { Context } from "../shared/context.js";
import type { Executor } from "../shared/executors.js";
import { Mailbox } from "../shared/mailbox.js";
import type { Attempt, DagInbox, TaskMessage } from "../tasks/messages.js";
import { TaskScheduler } from "../tasks/task-scheduler.js";
import { AttemptFailures } from "./attempt-failures.js";
import type { MapOutputs } from "./map-outputs.js";
import { OutputTracker } from "./output-tracker.js";
import type { Job, Stage } from "./stage.js";
import { StageGraph } from "./stage-graph.js";
import { StageRunner } from "./stage-runner.js";

type Message =
  | TaskMessage
  | { readonly type: "executorAdded"; readonly executor: Executor }
  | { readonly type: "workerRemoved"; readonly host: string }
  | { readonly type: "jobSubmitted" | "jobCancelled"; readonly job: Job }
  | { readonly type: "resubmitFailedStages" };

/** Spark's `DAGScheduler` and its event queue. It decides what a task's end or a lost executor means for the stages. */
export class DagScheduler implements DagInbox {
  readonly graph: StageGraph;
  readonly tasks: TaskScheduler;
  readonly tracker: OutputTracker;
  readonly runner: StageRunner;
  private readonly failures: AttemptFailures;
  private readonly queue = new Mailbox<Message>();

  constructor(private readonly context: Context) {
    this.graph = new StageGraph(context);
    this.tasks = new TaskScheduler(context, this);
    this.tracker = new OutputTracker(context, this.graph, this.tasks);
    this.runner = new StageRunner(context, this.graph, this.tracker, this.tasks);
    this.failures = new AttemptFailures(context, this.tracker, this.runner);
  }

  get queued(): number {
    return this.queue.size;
  }

  get isHeld(): boolean {
    return this.queue.held;
  }

  post(message: Message): void {
    this.queue.post(message);
  }

  hold(held: boolean): void {
    this.queue.held = held;
  }

  catchUp(): void {
    for (let message = this.queue.next(); message; message = this.queue.next()) this.receive(message);
  }

  private receive(message: Message): void {
    const { runner, tracker } = this;
    switch (message.type) {
      case "succeeded":
        this.queuedSuccess(message);
        break;
      case "resubmitted":
        if (message.attempt.attempt <= (message.attempt.stage as Stage).discardedThrough) break;
        this.context.policy.taskRequeued(message.attempt, message.partition, runner);
        if (message.attempt.stage.barrier) this.failures.barrierTaskFailed(message.attempt);
        break;
      case "barrierTaskFailed":
        this.failures.barrierTaskFailed(message.attempt);
        break;
      case "fetchFailed":
        this.failures.fetchFailed(message.attempt, message.partition, message.failure);
        break;
      case "taskSetFailed":
        runner.abort(message.stage as Stage, message.abort);
        break;
      case "executorAdded":
        tracker.executorAdded(message.executor);
        break;
      case "executorLost":
        tracker.executorLost(message.executor, message.withWorker);
        break;
      case "workerRemoved":
        tracker.hostLost(message.host);
        break;
      case "jobSubmitted":
        runner.startJob(message.job);
        break;
      case "jobCancelled":
        runner.endJob(message.job, { kind: "cancelled" });
        break;
      case "resubmitFailedStages":
        runner.resubmitFailedStages();
    }
  }

  /** Puts `successAccepted` before the commands that the success causes, so the last result comes before `jobEnded`. */
  private queuedSuccess({
    attempt,
    partition,
    executor,
    copy,
    checksum,
  }: Message & { type: "succeeded" }): void {
    const { outbox } = this.context;
    const earlier = outbox.size;
    if (this.taskSucceeded(attempt, partition, executor, copy, checksum))
      outbox.insert(earlier, { type: "successAccepted", taskSet: attempt.id, copy });
  }

  taskSucceeded(
    attempt: Attempt,
    partition: number,
    executor: number,
    copy: number,
    checksum: number,
  ): boolean {
    const { context, runner } = this;
    const stage = attempt.stage as Stage;
    if (stage.isGone === true || attempt.attempt <= stage.discardedThrough) return false;
    if (attempt.attempt < stage.latestAttempt) this.oldAttemptSucceeded(attempt, partition);
    if (stage.outputs !== undefined)
      return this.mapTaskSucceeded(attempt, partition, executor, copy, checksum);
    if (runner.rollback.admitsResult?.(attempt, partition) === false) return false;
    if (!stage.stopAwaiting(partition)) return false;
    if (context.notesEachTask === true) this.noteRun("resultAccepted", attempt, partition, executor, copy);
    if (stage.awaitedCount === 0) runner.completeResultStage(stage);
    return true;
  }

  private oldAttemptSucceeded(attempt: Attempt, partition: number): void {
    const { context, runner } = this;
    if (runner.rollback.standsInForRetry?.(attempt) !== false)
      context.policy.oldAttemptSucceeded(attempt, partition, runner);
  }

  private mapTaskSucceeded(
    attempt: Attempt,
    partition: number,
    executor: number,
    copy: number,
    checksum: number,
  ): boolean {
    const { context, runner, tracker } = this;
    const stage = attempt.stage as Stage;
    const outputs = stage.outputs as MapOutputs;
    const verdict = runner.rollback.judgeOutput?.(attempt, partition, checksum);
    if (verdict === "ignore") return false;
    const registered = verdict !== "discard" && !tracker.isPossiblyBogus(executor, attempt.epoch);
    if (context.policy.endsWait(attempt, registered)) stage.stopAwaiting(partition);
    if (registered) {
      outputs.register(partition, executor, attempt.id, copy);
      if (context.notesEachTask) this.noteRun("outputRegistered", attempt, partition, executor, copy);
      if (outputs.earlyMigrations !== undefined)
        tracker.followEarlyMigration(outputs, partition, attempt.id, copy);
      runner.rollback.outputRegistered?.(attempt, partition, checksum);
    } else tracker.lost(outputs, partition, executor, "bogus");
    if (stage.awaitedCount === 0 && stage.running) runner.completeMapStage(stage);
    return registered;
  }

  private noteRun(
    type: "outputRegistered" | "resultAccepted",
    { stage, id }: Attempt,
    partition: number,
    executor: number,
    copy: number,
  ): void {
    const { observer, executors } = this.context;
    observer?.({ type, stage: stage.id, partition, executor: executors.at(executor).id, taskSet: id, copy });
  }
}
