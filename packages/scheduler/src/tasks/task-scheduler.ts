import { TaskBatch } from "../api/batches.js";
import { InputError } from "../api/errors.js";
import type { FetchFailure, LossReason, Task, TaskEnd } from "../api/events.js";
import type { StageView } from "../inspect/views.js";
import type { Context } from "../shared/context.js";
import type { Executor } from "../shared/executors.js";
import { Mailbox } from "../shared/mailbox.js";
import type { Attempt, DagInbox, SubmittedStage } from "./messages.js";
import { Pool } from "./pool.js";
import { SPECULATION_INTERVAL_MS } from "./speculation.js";
import { StageTasks } from "./stage-tasks.js";
import { TaskSet } from "./task-set.js";

type Failure = Exclude<TaskEnd, { kind: "succeeded" }>;

type ResultWork =
  | { readonly type: "success"; readonly set: TaskSet; readonly copy: number; readonly checksum: number }
  | { readonly type: "failure"; readonly set: TaskSet; readonly copy: number; readonly end: Failure }
  | { readonly type: "notice"; readonly owner: StageTasks; readonly partition: number };

const queuedSuccess = new TaskBatch(1);

/** Spark's `TaskSchedulerImpl`: places the tasks of each task set, and reports their ends to the DAG scheduler. */
export class TaskScheduler {
  readonly pool: Pool;
  private readonly stages = new Map<StageView, StageTasks>();
  /** Spark's result-getter pool. Unless it is held, its work runs at once. */
  private readonly results = new Mailbox<ResultWork>();
  private setsSeen = 0;

  constructor(
    private readonly context: Context,
    private readonly dag: DagInbox,
  ) {
    this.pool = new Pool(context);
  }

  get stageCount(): number {
    return this.stages.size;
  }

  get queuedResults(): number {
    return this.results.size;
  }

  submit(stage: SubmittedStage, partitions: Int32Array, priority: number, epoch: number): Attempt {
    const owner = this.stages.get(stage) ?? new StageTasks(this.context, this.pool, this.dag, stage);
    this.stages.set(stage, owner);
    const set = new TaskSet(this.context, owner, this.setsSeen++, priority, partitions, epoch);
    owner.add(set);
    return set;
  }

  /** Handles each row's success in turn. A repeated success is ignored, as is one whose task set has left the pool. */
  tasksSucceeded(ended: TaskBatch): void {
    for (let row = 0; row < ended.size; ) {
      const set = this.pool.get(ended.taskSet[row] as number);
      if (set && !this.results.held) row = set.succeed(ended, row, false);
      else {
        const copy = ended.copy[row] as number;
        if (set?.copies.report(copy))
          this.results.post({ type: "success", set, copy, checksum: ended.checksum[row] as number });
        ended.accepted[row++] = 0;
      }
    }
  }

  /** The number of the executor on which the task was launched, or 0 if the task is unknown. */
  likelyExecutorOf({ taskSet, copy }: Task): number {
    return this.pool.get(taskSet)?.copies.executorOf(copy) ?? 0;
  }

  taskFailed({ taskSet, copy }: Task, end: Failure): void {
    const set = this.pool.get(taskSet);
    if (set && end.kind === "fetchFailed") this.checkFetchFailure(set.stage, end);
    if (!set?.copies.report(copy)) return;
    this.results.post({ type: "failure", set, copy, end });
    this.drainResults();
  }

  queueNotice(stage: StageView, partition: number): void {
    const owner = this.stages.get(stage);
    if (owner) this.results.post({ type: "notice", owner, partition });
    this.drainResults();
  }

  holdResults(held: boolean): void {
    this.results.held = held;
    this.drainResults();
  }

  executorAdded(): void {
    if (!this.context.readsClock && this.context.barrierStages === 0) return;
    for (const { isZombie, launcher } of this.pool.sets.values())
      if (!isZombie && launcher.isSchedulable) launcher.executorsChanged();
  }

  executorDecommissioning(executor: Executor): void {
    this.context.executors.markDecommissioning(executor);
    for (const { isZombie, launcher } of this.pool.sets.values()) if (!isZombie) launcher.executorsChanged();
    this.context.outbox.reviveOffers();
  }

  executorLost(executor: Executor, reason: LossReason, neverStarted: readonly Task[]): void {
    if (!executor.alive) return;
    this.context.executors.markLost(executor);
    const unstarted = new Set(neverStarted.map(({ taskSet, copy }) => `${taskSet}.${copy}`));
    if (reason === "worker" || !this.context.settings.shuffleService) {
      for (const stage of this.stages.values()) stage.executorLost(executor.index);
    }
    for (const set of this.pool.sets.values()) {
      set.executorLost(executor, reason, (copy) => unstarted.size > 0 && unstarted.has(`${set.id}.${copy}`));
    }
    this.dag.post({ type: "executorLost", executor, withWorker: reason === "worker" });
  }

  checkSpeculation(): void {
    for (const set of this.pool.sets.values()) {
      set.checkSpeculation();
      if (!set.isZombie && set.launcher.speculation && set.copies.unreported > 0)
        this.context.clock.armOnce("speculation", SPECULATION_INTERVAL_MS);
    }
  }

  outputLost(stage: StageView, partition: number, executor: number): void {
    this.stages.get(stage)?.outputLost(partition, executor);
  }

  killTasks(stage: StageView, how?: "tasksOnly"): void {
    for (const set of this.stages.get(stage)?.sets ?? []) {
      set.killRunning();
      if (how !== "tasksOnly") set.makeZombie();
      set.leavePoolIfDone();
    }
  }

  /** A live task set that is not killed stays in the pool, and goes on launching tasks until it is done. */
  removeStage(stage: StageView, kill: boolean | "tasksOnly"): void {
    const owner = this.stages.get(stage);
    this.stages.delete(stage);
    for (const set of owner?.sets ?? []) {
      if (kill) set.killRunning();
      if (kill === true || set.isZombie) owner?.remove(set);
    }
  }

  private drainResults(): void {
    for (let work = this.results.next(); work; work = this.results.next()) {
      if (work.type === "notice") this.deliverNotice(work.owner, work.partition);
      else if (work.type === "failure") work.set.fail(work.copy, work.end);
      else this.takeSuccess(work.set, work.copy, work.checksum);
    }
  }

  /** Drops the notice if the stage's task sets were discarded, or its job ended, while the notice was queued. */
  private deliverNotice(owner: StageTasks, partition: number): void {
    const newest = owner.sets.at(-1);
    if (this.stages.get(owner.stage) === owner && newest?.isZombie === false)
      newest.mark(partition, "notice");
  }

  private takeSuccess(set: TaskSet, copy: number, checksum: number): void {
    queuedSuccess.size = 0;
    queuedSuccess.add(set.id, copy, checksum);
    set.succeed(queuedSuccess, 0, true);
  }

  private checkFetchFailure(stage: StageView, { blamed, mapStage }: FetchFailure): void {
    const parent = stage.parents.find(({ id }) => id === mapStage);
    if (!parent) throw new InputError(`stage ${mapStage} is not a parent of stage ${stage.id}`);
    if (blamed === undefined) return;
    this.context.executors.named(blamed?.executor);
    if (
      !Number.isInteger(blamed.partition) ||
      blamed.partition < 0 ||
      blamed.partition >= parent.partitions
    ) {
      throw new InputError(`stage ${mapStage} has no partition ${blamed.partition}`);
    }
  }
}
