import type { Context, Success } from "./context.js";
import { InputError } from "./errors.js";
import type { FetchFailure, LossReason, Task, TaskEnd } from "./events.js";
import type { Executor, Executors } from "./executors.js";
import { Mailbox } from "./mailbox.js";
import { Pool } from "./pool.js";
import type { Job, Stage } from "./stage.js";
import { StageTasks } from "./stage-tasks.js";
import { TaskSet } from "./task-set.js";

type ResultWork =
  | { readonly type: "result"; readonly set: TaskSet; readonly copy: number; readonly end: TaskEnd }
  | { readonly type: "notice"; readonly stage: Stage; readonly partition: number };

/** The lower layer: places the tasks of each task set, and reports their ends to the DAG scheduler. */
export class TaskScheduler {
  readonly pool: Pool;
  readonly stages = new Map<Stage, StageTasks>();
  /** Spark's result-getter pool. Unless it is held, its work runs at once. */
  readonly results = new Mailbox<ResultWork>();
  private setsSeen = 0;

  constructor(
    private readonly context: Context,
    private readonly executors: Executors,
  ) {
    this.pool = new Pool(context);
  }

  submit(stage: Stage, partitions: Int32Array, epoch: number): TaskSet {
    const siblings = this.stages.get(stage) ?? new StageTasks(this.context, this.pool, stage);
    this.stages.set(stage, siblings);
    const { serial } = stage.jobs.values().next().value as Job;
    const set = new TaskSet(
      this.context,
      this.executors,
      siblings,
      this.setsSeen++,
      serial,
      partitions,
      epoch,
    );
    siblings.add(set);
    return set;
  }

  /**
   * Returns a success that the DAG scheduler must now hear of.
   * An end that is already known, or that belongs to an ended job, is ignored.
   */
  taskEnded({ taskSet, copy }: Task, end: TaskEnd): Success | undefined {
    const set = this.pool.find(taskSet);
    if (!set) return undefined;
    if (end.kind === "fetchFailed") this.checkFetchFailure(set.stage, end);
    if (!set.report(copy)) return undefined;
    if (!this.results.held) return this.handleResult(set, copy, end);
    this.results.post({ type: "result", set, copy, end });
    return undefined;
  }

  liveSet(stage: Stage): TaskSet | undefined {
    const newest = this.stages.get(stage)?.sets.at(-1);
    return newest?.isZombie ? undefined : newest;
  }

  queueNotice(stage: Stage, partition: number): void {
    this.results.post({ type: "notice", stage, partition });
    this.drainResults();
  }

  drainResults(): void {
    for (let work = this.results.next(); work; work = this.results.next()) {
      if (work.type === "notice") this.liveSet(work.stage)?.mark(work.partition, "notice");
      else {
        const success = this.handleResult(work.set, work.copy, work.end);
        if (success) this.context.dagQueue.post(success);
      }
    }
  }

  executorLost(executor: Executor, reason: LossReason, neverStarted: readonly Task[]): void {
    if (!executor.alive) return;
    executor.alive = false;
    const blameless = new Set(neverStarted.map(({ taskSet, copy }) => `${taskSet}.${copy}`));
    if (reason === "worker" || !this.context.settings.shuffleService) {
      for (const { stage, record } of this.stages.values())
        if (stage.outputs) record?.executorLost?.(executor.index);
    }
    for (const set of this.pool.sets.values()) {
      set.executorLost(executor, (copy) => reason !== "preempted" && !blameless.has(`${set.id}.${copy}`));
    }
    this.context.dagQueue.post({ type: "executorLost", executor, withWorker: reason === "worker" });
  }

  outputLost(stage: Stage, partition: number, executor: Executor): void {
    this.stages.get(stage)?.record?.outputLost?.(partition, executor.index);
  }

  /** A live task set that is not killed stays in the pool, and goes on launching tasks until it is done. */
  removeStage(stage: Stage, kill: boolean): void {
    const siblings = this.stages.get(stage);
    this.stages.delete(stage);
    for (const set of siblings?.sets ?? []) {
      if (kill) set.killRunning();
      if (kill || set.isZombie) siblings?.remove(set);
    }
  }

  private checkFetchFailure(stage: Stage, { blamed, mapStage }: FetchFailure): void {
    if (blamed) this.executors.named(blamed.executor);
    if (!stage.parents.some(({ id }) => id === mapStage)) {
      throw new InputError(`stage ${mapStage} is not a parent of stage ${stage.id}`);
    }
  }

  private handleResult(set: TaskSet, copy: number, end: TaskEnd): Success | undefined {
    if (end.kind === "succeeded") return set.succeed(copy);
    set.fail(copy, end);
    return undefined;
  }
}
