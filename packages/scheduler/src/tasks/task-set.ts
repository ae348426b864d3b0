import type { LossReason } from "../api/events.js";
import type { MarkSource } from "../inspect/notes.js";
import type { TaskState } from "../inspect/views.js";
import type { CopyFinder } from "../seams/output-loss.js";
import type { TaskSetPort } from "../seams/placement.js";
import type { FailureCause, TaskCopies } from "../seams/task-results.js";
import type { Context } from "../shared/context.js";
import type { Executor } from "../shared/executors.js";
import { CopyTable, FAILED, REPORTED, SPECULATIVE, SUCCEEDED, SUPERSEDED } from "./copy-table.js";
import { Launcher } from "./launcher.js";
import type { Attempt, DagInbox, SubmittedStage } from "./messages.js";

/** What a task set tells the stage's other attempts and the pool. */
export interface TaskSetOwner {
  readonly stage: SubmittedStage;
  readonly dag: DagInbox;
  partitionSucceeded(origin: TaskSet, partition: number, executor: number): void;
  liveSetCompleted(): void;
  hasPendingTasks(set: TaskSet): void;
  remove(set: TaskSet): void;
}

/** One stage attempt's tasks: Spark's `TaskSetManager`. A task is an index into `partitions`. */
export class TaskSet implements Attempt, TaskSetPort {
  readonly stage: SubmittedStage;
  readonly stageId: number;
  readonly attempt: number;
  readonly copies: CopyTable;
  readonly launcher: Launcher;
  isZombie = false;
  isInPool = false;
  finishedCount = 0;
  private readonly finished: Uint8Array;
  private failures: Int32Array | undefined = undefined;
  private finder: CopyFinder | undefined = undefined;
  private readonly counts: TaskCopies;

  constructor(
    private readonly context: Context,
    private readonly owner: TaskSetOwner,
    readonly id: number,
    /** That of the oldest job that needed the stage. */
    readonly priority: number,
    /** Ascending. */
    readonly partitions: Int32Array,
    readonly epoch: number,
  ) {
    const { stage } = owner;
    this.stage = stage;
    this.stageId = stage.id;
    this.attempt = stage.latestAttempt;
    this.finished = new Uint8Array(partitions.length);
    this.counts = context.policy.taskCopies(partitions.length);
    this.copies = new CopyTable(partitions.length);
    this.launcher = new Launcher(context, this, this.copies, this.counts, this.finished);
  }

  /** Returns the partition if the DAG scheduler must now hear of the success, and otherwise -1. */
  succeed(copy: number): number {
    const { copies, context } = this;
    const task = copies.taskOf(copy);
    const state = copies.stateOf(copy);
    if (!context.policy.acceptsResult(state)) return -1;
    if (copies.is(copy, SUPERSEDED) && this.finished[task] === 1) {
      this.fail(copy, { kind: "killed" });
      return -1;
    }
    copies.flag(copy, SUCCEEDED);
    if (state === "running") this.counts.succeeded(task);
    this.launcher.speculation?.succeeded(copy);
    if (this.launcher.mayHaveTwins) this.supersedeCopiesOf(task);
    this.finishTask(task);
    if (context.notesEachTask) this.noteSuccess(copy);
    const partition = this.partitions[task] as number;
    this.owner.partitionSucceeded(this, partition, copies.executorOf(copy));
    this.leavePoolIfDone();
    return partition;
  }

  fail(copy: number, cause: FailureCause): void {
    const { copies, context } = this;
    if (!copies.isRunning(copy)) return;
    const task = copies.taskOf(copy);
    const counts = context.policy.countsAsFailure(cause);
    copies.report(copy);
    copies.flag(copy, FAILED);
    this.counts.failed(task);
    context.observer?.({
      type: "taskFailed",
      stage: this.stageId,
      attempt: this.attempt,
      partition: this.partitionOf(copy),
      executor: this.executorOf(copy).id,
      failure: cause.kind === "executorLost" ? { kind: cause.kind, counts } : cause,
    });

    if (cause.kind === "fetchFailed") {
      // The task is not retried here, so it counts as finished: the next attempt runs it.
      this.isZombie = true;
      this.finishTask(task);
      this.owner.dag.post({
        type: "fetchFailed",
        attempt: this,
        partition: this.partitionOf(copy),
        failure: cause,
      });
    } else if (counts && !this.isZombie)
      this.countFailure(task, cause.kind === "failed" ? cause.error : undefined);
    if (this.finished[task] === 0) this.requeue(task);
    this.leavePoolIfDone();
  }

  mark(partition: number, source: MarkSource): void {
    const task = this.taskOf(partition);
    if (task < 0 || this.finished[task] === 1) return;
    this.context.observer?.({
      type: "taskMarked",
      stage: this.stageId,
      attempt: this.attempt,
      partition,
      source,
    });
    this.finishTask(task);
    this.leavePoolIfDone();
  }

  makeZombie(): void {
    this.isZombie = true;
  }

  executorAdded(): void {
    if (!this.isZombie && this.launcher.isSchedulable) this.launcher.executorsChanged();
  }

  /** Requeues the finished tasks whose outputs went with the executor, then fails its running ones. */
  executorLost(executor: Executor, reason: LossReason, neverStarted: (copy: number) => boolean): void {
    const { policy, settings } = this.context;
    this.finder ??= policy.copyFinder(this.copies);
    const there = this.finder.copiesOn(executor.index);
    if (this.stage.isMapStage && !settings.shuffleService) for (const copy of there) this.loseOutputOf(copy);
    for (const copy of there) {
      if (this.copies.isRunning(copy))
        this.fail(copy, { kind: "executorLost", reason, neverStarted: neverStarted(copy) });
    }
    if (!this.isZombie) this.launcher.executorsChanged();
  }

  checkSpeculation(): void {
    if (this.isZombie) return;
    for (const task of this.launcher.speculation?.queueStragglers() ?? []) {
      const partition = this.partitions[task] as number;
      this.context.observer?.({
        type: "taskSpeculatable",
        stage: this.stageId,
        attempt: this.attempt,
        partition,
      });
      this.owner.hasPendingTasks(this);
    }
  }

  killRunning(): void {
    for (let copy = this.copies.size - 1, left = this.copies.unreported; left > 0; copy--) {
      if (this.copies.is(copy, REPORTED)) continue;
      left--;
      this.kill(copy);
    }
  }

  leavePoolIfDone(): void {
    if (this.isZombie && this.copies.unreported === 0) this.owner.remove(this);
  }

  stateOf(partition: number): TaskState {
    const task = this.taskOf(partition);
    if (task < 0) return "absent";
    if (this.finished[task] === 1) return "finished";
    return this.counts.isIdle(task) ? "idle" : "busy";
  }

  private loseOutputOf(copy: number): void {
    const { copies, context } = this;
    const task = copies.taskOf(copy);
    if (this.finished[task] === 0) return;
    const mayRequeue = context.policy.mayRequeue({
      inZombie: this.isZombie,
      killedByOtherCopy: copies.is(copy, SUPERSEDED),
      anyCopyKilled:
        this.launcher.mayHaveTwins && copies.copiesOf(task).some((each) => copies.is(each, SUPERSEDED)),
    });
    if (!mayRequeue || !this.counts.lost(task, copies.stateOf(copy))) return;
    this.finished[task] = 0;
    this.finishedCount--;
    this.requeue(task);
    const partition = this.partitionOf(copy);
    const { stageId: stage, attempt } = this;
    context.observer?.({
      type: "taskRequeued",
      stage,
      attempt,
      partition,
      executor: this.executorOf(copy).id,
    });
    this.owner.dag.post({ type: "resubmitted", attempt: this, partition });
  }

  private supersedeCopiesOf(task: number): void {
    const { copies } = this;
    for (const copy of copies.copiesOf(task)) {
      if (!copies.isRunning(copy) || !this.executorOf(copy).alive) continue;
      copies.flag(copy, SUPERSEDED);
      this.kill(copy);
    }
  }

  private kill(copy: number): void {
    const task = {
      stage: this.stageId,
      attempt: this.attempt,
      partition: this.partitionOf(copy),
      executor: this.executorOf(copy).id,
      taskSet: this.id,
      copy,
      speculative: this.copies.is(copy, SPECULATIVE),
    };
    this.context.outbox.push({ type: "kill", task });
  }

  private noteSuccess(copy: number): void {
    this.context.observer?.({
      type: "taskSucceeded",
      stage: this.stageId,
      attempt: this.attempt,
      partition: this.partitionOf(copy),
      executor: this.executorOf(copy).id,
      finished: this.finishedCount,
      tasks: this.partitions.length,
    });
  }

  private finishTask(task: number): void {
    const { failures } = this;
    if (this.finished[task] === 1) return;
    this.finished[task] = 1;
    if (failures) failures[task] = this.context.policy.failuresAfterSuccess(failures[task] as number);
    if (++this.finishedCount < this.partitions.length || this.isZombie) return;
    this.isZombie = true;
    this.owner.liveSetCompleted();
  }

  private countFailure(task: number, error: unknown): void {
    this.failures ??= new Int32Array(this.partitions.length);
    const limit = this.context.settings.maxTaskFailures;
    if (++(this.failures[task] as number) < limit) return;
    this.isZombie = true;
    const partition = this.partitions[task] as number;
    const abort = {
      kind: "aborted",
      reason: "taskFailures",
      stage: this.stageId,
      limit,
      partition,
      error,
    } as const;
    this.owner.dag.post({ type: "taskSetFailed", stage: this.stage, abort });
  }

  private requeue(task: number): void {
    if (this.isZombie) return;
    this.launcher.requeue(task);
    this.owner.hasPendingTasks(this);
  }

  private executorOf(copy: number): Executor {
    return this.context.executors.at(this.copies.executorOf(copy));
  }

  private partitionOf(copy: number): number {
    return this.partitions[this.copies.taskOf(copy)] as number;
  }

  private taskOf(partition: number): number {
    const { partitions } = this;
    if (partitions[partition] === partition) return partition;
    for (let low = 0, high = partitions.length - 1; low <= high; ) {
      const middle = (low + high) >>> 1;
      const found = partitions[middle] as number;
      if (found === partition) return middle;
      if (found < partition) low = middle + 1;
      else high = middle - 1;
    }
    return -1;
  }
}
