import type { Context, Success } from "./context.js";
import { CopyTable, FAILED, NONE, REPORTED, SUCCEEDED, SUPERSEDED } from "./copy-table.js";
import type { Task } from "./events.js";
import type { Executor, Executors } from "./executors.js";
import type { MarkSource, TaskFailure } from "./notes.js";
import { PendingTasks } from "./pending-tasks.js";
import type { TaskCopies } from "./seams.js";
import type { Stage } from "./stage.js";
import type { StageTasks } from "./stage-tasks.js";
import type { TaskSetView, TaskState } from "./views.js";

/** One stage attempt's tasks: Spark's `TaskSetManager`. A task is an index into `partitions`. */
export class TaskSet implements TaskSetView {
  readonly stage: Stage;
  readonly attempt: number;
  /** Launches nothing more, though its running tasks may still finish. */
  isZombie = false;
  finishedCount = 0;
  inPool = false;
  /** In the queue of task sets that an offer visits. */
  awaitsOffer = false;
  private runningCount = 0;
  private readonly finished: Uint8Array;
  private failures: Int32Array | undefined = undefined;
  private readonly copies: CopyTable;
  private readonly counts: TaskCopies;
  private readonly pending: PendingTasks;

  constructor(
    private readonly context: Context,
    private readonly executors: Executors,
    private readonly siblings: StageTasks,
    readonly id: number,
    /** That of the oldest job that needed the stage. */
    readonly priority: number,
    /** Ascending. */
    readonly partitions: Int32Array,
    readonly epoch: number,
  ) {
    this.stage = siblings.stage;
    this.attempt = this.stage.latestAttempt;
    const finished = new Uint8Array(partitions.length);
    const counts = context.policy.taskCopies(partitions.length);
    this.finished = finished;
    this.counts = counts;
    this.copies = new CopyTable(partitions.length);
    const canLaunch = (task: number): boolean => finished[task] === 0 && counts.isIdle(task);
    this.pending = new PendingTasks(context, this.stage.spec.preferredLocations, partitions, canLaunch);
  }

  launch(executor: Executor): Task | undefined {
    const task = this.isZombie ? undefined : this.pending.take(executor);
    if (task === undefined) return undefined;
    this.counts.launched(task);
    this.runningCount++;
    return this.describe(this.copies.add(task, executor.index), task, executor);
  }

  /** Notes that a copy has stopped. Returns false if that was known already. */
  report(copy: number): boolean {
    if (copy >= this.copies.size || this.copies.is(copy, REPORTED)) return false;
    this.copies.flag(copy, REPORTED);
    this.runningCount--;
    return true;
  }

  succeed(copy: number): Success | undefined {
    const { copies, context } = this;
    const task = copies.taskOf(copy);
    const running = copies.isRunning(copy);
    if (!running && context.policy.ignoresResultOfEndedTask) return undefined;
    if (this.finished[task] === 1 && copies.is(copy, SUPERSEDED)) {
      this.fail(copy, { kind: "killed" });
      return undefined;
    }
    copies.flag(copy, SUCCEEDED);
    if (running) this.counts.succeeded(task);
    if (copies.hasRelaunch) this.supersedeCopiesOf(task);
    this.finishTask(task);

    const partition = this.partitions[task] as number;
    const executor = this.executorOf(copy);
    context.observer?.({
      type: "taskSucceeded",
      stage: this.stage.id,
      attempt: this.attempt,
      partition,
      executor: executor.id,
      finished: this.finishedCount,
      tasks: this.partitions.length,
    });
    this.siblings.partitionSucceeded(this, partition, executor);
    this.leavePoolIfDone();
    return { type: "succeeded", set: this, partition, executor };
  }

  fail(copy: number, failure: TaskFailure): void {
    const { copies, context } = this;
    if (!copies.isRunning(copy)) return;
    const task = copies.taskOf(copy);
    const partition = this.partitions[task] as number;
    const executor = this.executorOf(copy);
    this.report(copy);
    copies.flag(copy, FAILED);
    this.counts.failed(task);
    context.observer?.({
      type: "taskFailed",
      stage: this.stage.id,
      attempt: this.attempt,
      partition,
      executor: executor.id,
      failure,
    });

    if (failure.kind === "fetchFailed") {
      // The task is not retried here, so it counts as finished: the next attempt runs it.
      this.isZombie = true;
      this.finishTask(task);
      context.dagQueue.post({ type: "fetchFailed", set: this, partition, executor, failure });
    } else if (
      !this.isZombie &&
      (failure.kind === "failed" || (failure.kind === "executorLost" && failure.counts))
    ) {
      this.countFailure(task, failure.kind === "failed" ? failure.error : undefined);
    }
    if (this.finished[task] === 0) this.requeue(task);
    this.leavePoolIfDone();
  }

  /** Takes someone else's word that a partition is finished. */
  mark(partition: number, source: MarkSource): void {
    const task = this.taskOf(partition);
    if (task === NONE || this.finished[task] === 1) return;
    this.context.observer?.({
      type: "taskMarked",
      stage: this.stage.id,
      attempt: this.attempt,
      partition,
      source,
    });
    this.finishTask(task);
    this.leavePoolIfDone();
  }

  /** Requeues the finished tasks whose outputs went with the executor, then fails its running ones. */
  executorLost(executor: Executor, counts: (copy: number) => boolean): void {
    const { copies, context } = this;
    const there = copies.onExecutor(executor.index);
    if (this.stage.outputs && !context.settings.shuffleService && !this.isZombie) {
      for (const copy of there) {
        const task = copies.taskOf(copy);
        if (this.finished[task] === 0 || copies.is(copy, SUPERSEDED)) continue;
        if (!this.counts.lost(task, copies.stateOf(copy))) continue;
        this.finished[task] = 0;
        this.finishedCount--;
        this.requeue(task);
        const partition = this.partitions[task] as number;
        context.observer?.({
          type: "taskRequeued",
          stage: this.stage.id,
          attempt: this.attempt,
          partition,
          executor: executor.id,
        });
        context.dagQueue.post({ type: "resubmitted", set: this, partition, executor });
      }
    }
    for (const copy of there) {
      if (copies.isRunning(copy)) this.fail(copy, { kind: "executorLost", counts: counts(copy) });
    }
  }

  killRunning(): void {
    for (let copy = this.copies.size - 1, left = this.runningCount; left > 0; copy--) {
      if (this.copies.is(copy, REPORTED)) continue;
      left--;
      this.kill(copy);
    }
  }

  stateOf(partition: number): TaskState {
    const task = this.taskOf(partition);
    if (task === NONE) return "absent";
    if (this.finished[task] === 1) return "finished";
    return this.counts.isIdle(task) ? "idle" : "busy";
  }

  private supersedeCopiesOf(task: number): void {
    const { copies } = this;
    for (let copy = copies.newestOf(task); copy !== NONE; copy = copies.before(copy)) {
      if (!copies.isRunning(copy) || !this.executorOf(copy).alive) continue;
      copies.flag(copy, SUPERSEDED);
      this.kill(copy);
    }
  }

  private kill(copy: number): void {
    const task = this.describe(copy, this.copies.taskOf(copy), this.executorOf(copy));
    this.context.commands.push({ type: "kill", task });
  }

  private executorOf(copy: number): Executor {
    return this.executors.at(this.copies.executorOf(copy));
  }

  private finishTask(task: number): void {
    if (this.finished[task] === 1) return;
    this.finished[task] = 1;
    if (this.failures && this.context.policy.successResetsFailures) this.failures[task] = 0;
    if (++this.finishedCount < this.partitions.length || this.isZombie) return;
    this.isZombie = true;
    this.siblings.liveSetCompleted();
  }

  private countFailure(task: number, error: unknown): void {
    this.failures ??= new Int32Array(this.partitions.length);
    const failures = (this.failures[task] as number) + 1;
    this.failures[task] = failures;
    const limit = this.context.settings.maxTaskFailures;
    if (failures < limit) return;
    this.isZombie = true;
    const stage = this.stage.id;
    const partition = this.partitions[task] as number;
    const abort = { kind: "aborted", reason: "taskFailures", stage, limit, partition, error } as const;
    this.context.dagQueue.post({ type: "taskSetFailed", stage: this.stage, abort });
  }

  private requeue(task: number): void {
    if (this.isZombie) return;
    this.pending.add(task);
    this.siblings.pool.wantOffers(this);
  }

  private leavePoolIfDone(): void {
    if (this.isZombie && this.runningCount === 0) this.siblings.remove(this);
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
    return NONE;
  }

  private describe(copy: number, task: number, executor: Executor): Task {
    return {
      stage: this.stage.id,
      attempt: this.attempt,
      partition: this.partitions[task] as number,
      executor: executor.id,
      taskSet: this.id,
      copy,
    };
  }
}
