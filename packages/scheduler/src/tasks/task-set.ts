import type { TaskBatch } from "../api/batches.js";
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

/** How a task set reaches the DAG scheduler, the pool and the other attempts of its stage. */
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
    /** The submission order of the oldest job that needed the stage. A lower number gets offers first. */
    readonly priority: number,
    /** The partition of each task, in ascending order. */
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

  /**
   * Handles the success in each row from `from` on, and passes it to the DAG scheduler. Stops at a row of another task
   * set, or when this one leaves the pool, and returns that row. `wasQueued` means that the rows waited in the
   * result-getter pool, so their copies are already flagged `REPORTED`.
   */
  succeed(ended: TaskBatch, from: number, wasQueued: boolean): number {
    const { copies, counts, launcher, owner, partitions, id } = this;
    const { policy, notesEachTask } = this.context;
    const { speculation } = launcher;
    const { dag } = owner;
    const {
      size,
      taskSet,
      copy: copyColumn,
      checksum,
      accepted,
      partition: partitionColumn,
      executor: executorColumn,
    } = ended;
    const waitsForDag = wasQueued || dag.isHeld;
    let row = from;
    // V8 tests `=== true` faster than it tests a field for truth.
    for (; row < size && taskSet[row] === id && (this.isInPool === true || wasQueued === true); row++) {
      const copy = copyColumn[row] as number;
      accepted[row] = 0;
      if (!copies.report(copy) && !wasQueued) continue;
      const task = copies.taskOf(copy);
      const executor = copies.executorOf(copy);
      const state = copies.stateOf(copy);
      if (!policy.acceptsResult(state)) continue;
      if (launcher.mayHaveTwins === true && !this.beatsTwins(copy, task)) continue;
      copies.flag(copy, SUCCEEDED);
      if (state === "running") counts.succeeded(task);
      if (speculation !== undefined) speculation.succeeded(copy);
      this.finishTask(task);
      if (notesEachTask === true) this.noteSuccess(copy);
      const partition = partitions[task] as number;
      owner.partitionSucceeded(this, partition, executor);
      if (this.isZombie === true) this.leavePoolIfDone();
      partitionColumn[row] = partition;
      executorColumn[row] = executor;
      if (waitsForDag === true)
        dag.post({
          type: "succeeded",
          attempt: this,
          partition,
          executor,
          copy,
          checksum: checksum[row] as number,
        });
      else if (dag.taskSucceeded(this, partition, executor, copy, checksum[row] as number)) accepted[row] = 1;
    }
    return row;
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
      // As in Spark, the task is marked as finished so that this task set does not retry it. The next attempt will.
      this.isZombie = true;
      this.finishTask(task);
      this.owner.dag.post({
        type: "fetchFailed",
        attempt: this,
        partition: this.partitionOf(copy),
        failure: cause,
      });
    } else if (this.stage.barrier) {
      this.isZombie = true;
      this.owner.dag.post({ type: "barrierTaskFailed", attempt: this });
    } else if (counts && !this.isZombie)
      this.countFailure(task, cause.kind === "failed" ? cause.error : undefined);
    if (this.finished[task] === 0) this.requeue(task);
    this.leavePoolIfDone();
  }

  mark(partition: number, source: MarkSource): void {
    const task = this.taskOf(partition);
    if (task < 0 || this.finished[task] === 1) return;
    const { stageId: stage, attempt } = this;
    this.context.observer?.({ type: "taskMarked", stage, attempt, partition, source });
    this.finishTask(task);
    this.leavePoolIfDone();
  }

  makeZombie(): void {
    this.isZombie = true;
  }

  abortForOffer(): void {
    this.isZombie = true;
    const abort = { kind: "aborted", reason: "barrierOffer", stage: this.stageId } as const;
    this.owner.dag.post({ type: "taskSetFailed", stage: this.stage, abort });
  }

  /** Requeues the finished tasks whose outputs went with the executor, then fails its running ones. */
  executorLost(executor: Executor, reason: LossReason, neverStarted: (copy: number) => boolean): void {
    const { policy, settings } = this.context;
    this.finder ??= policy.copyFinder(this.copies);
    const there = this.finder.copiesOn(executor.index);
    for (const copy of this.stage.isMapStage ? there : []) {
      const isLost =
        reason === "decommissioned"
          ? policy.lostToDecommission({ hasMigrated: this.hasMigrated(copy) }, settings)
          : !settings.shuffleService;
      if (isLost) this.loseOutputOf(copy);
    }
    for (const copy of there) {
      if (this.copies.isRunning(copy))
        this.fail(copy, { kind: "executorLost", reason, neverStarted: neverStarted(copy) });
    }
    if (!this.isZombie) this.launcher.executorsChanged();
  }

  checkSpeculation(): void {
    if (this.isZombie) return;
    const { stageId: stage, attempt } = this;
    for (const task of this.launcher.speculation?.queueStragglers() ?? []) {
      const partition = this.partitions[task] as number;
      this.context.observer?.({ type: "taskSpeculatable", stage, attempt, partition });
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

  private hasMigrated(copy: number): boolean {
    const holder = this.stage.holderOfRun(this.partitionOf(copy), this.id, copy);
    return holder !== undefined && this.context.executors.at(holder).host !== this.executorOf(copy).host;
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

  /** Kills the task's other copies. Returns false, and counts this copy as killed, if another copy had already won. */
  private beatsTwins(winner: number, task: number): boolean {
    const { copies } = this;
    if (copies.is(winner, SUPERSEDED) && this.finished[task] === 1) {
      this.context.policy.losingCopySucceeded(this, this.owner.dag.runner);
      this.fail(winner, { kind: "killed" });
      return false;
    }
    for (const copy of copies.copiesOf(task)) {
      if (copy === winner || !copies.isRunning(copy) || !this.executorOf(copy).alive) continue;
      copies.flag(copy, SUPERSEDED);
      this.kill(copy);
    }
    return true;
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
    if (this.finished[task] === 1) return;
    this.finished[task] = 1;
    if (this.failures !== undefined) this.resetFailures(this.failures, task);
    if (++this.finishedCount === this.finished.length) this.complete();
  }

  private resetFailures(failures: Int32Array, task: number): void {
    failures[task] = this.context.policy.failuresAfterSuccess(failures[task] as number);
  }

  private complete(): void {
    if (this.isZombie) return;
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
