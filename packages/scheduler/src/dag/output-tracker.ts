import type { Task } from "../api/events.js";
import type { OutputLossCause } from "../inspect/notes.js";
import type { LostFiles } from "../seams/output-loss.js";
import type { Context } from "../shared/context.js";
import type { Executor } from "../shared/executors.js";
import type { TaskScheduler } from "../tasks/task-scheduler.js";
import { type MapOutputs, runKey } from "./map-outputs.js";
import type { StageGraph } from "./stage-graph.js";

const NEVER = -1;

/** Unregisters map outputs and keeps the epoch. Every output that is unregistered or discarded is passed to `lost`. */
export class OutputTracker {
  epoch = 0;
  /** How many outputs have been unregistered or discarded so far. */
  losses = 0;
  /** By executor: the epoch in which it last failed. */
  private readonly failedEpochs: number[] = [];
  private readonly lostFiles: LostFiles;

  constructor(
    private readonly context: Context,
    private readonly graph: StageGraph,
    private readonly tasks: TaskScheduler,
  ) {
    this.lostFiles = context.policy.lostFiles();
  }

  /** Whether the executor has failed since the task's task set was submitted in `epoch`. The launch time is ignored. */
  isPossiblyBogus(executor: number, epoch: number): boolean {
    return epoch <= (this.failedEpochs[executor] as number);
  }

  unregisterUnfetchable(outputs: MapOutputs, partition: number, executor: number): void {
    if (outputs.unregister(partition, executor)) this.lost(outputs, partition, executor, "fetchFailure");
    this.epoch++;
  }

  /** As in Spark, one fetch failure unregisters all of the executor's outputs in every stage, even if it is alive. */
  blame(executor: Executor, epoch: number): void {
    const { settings, executors } = this.context;
    const wholeHost = settings.shuffleService && settings.unregisterHostOnFetchFailure;
    if (this.recordFailure(executor, epoch, true)) {
      this.dropAllOn(wholeHost ? executors.onHost(executor.host) : [executor], "fetchFailure");
    }
  }

  executorLost(executor: Executor, withWorker: boolean): void {
    const { policy, settings } = this.context;
    if (!this.recordFailure(executor, this.epoch, withWorker || !settings.shuffleService)) return;
    const dropExecutor = (): void => this.dropAllOn([executor], "executorLost");
    if (withWorker) policy.workerLost({ dropExecutor, dropHost: () => this.hostLost(executor.host) });
    else dropExecutor();
  }

  hostLost(host: string): void {
    this.dropAllOn(this.context.executors.onHost(host), "hostLost");
  }

  executorAdded({ index }: Executor): void {
    this.failedEpochs[index] = NEVER;
    this.lostFiles.executorAdded?.(index);
  }

  /** Spark's `unregisterAllMapAndMergeOutput`. */
  unregisterAll(outputs: MapOutputs, cause: OutputLossCause): void {
    for (let partition = 0; outputs.available > 0; partition++) {
      const holder = outputs.holderOf(partition);
      if (holder >= 0 && outputs.unregister(partition, holder)) this.lost(outputs, partition, holder, cause);
    }
    outputs.discardLost();
    this.epoch++;
  }

  /** Spark's `updateMapOutput`. It does not pass through the DAG scheduler's queue, and leaves the epoch as it is. */
  fileMigrated({ stage, partition, taskSet, copy }: Task, to: Executor): void {
    const { policy } = this.context;
    const outputs = this.graph.outputs.get(stage);
    const file = outputs?.standingOf(partition, taskSet, copy);
    if (!outputs) return;
    if (file && policy.followsMigration(file)) this.move(outputs, partition, to);
    else if (policy.keepsEarlyMigration())
      outputs.earlyMigrations = (outputs.earlyMigrations ?? new Map()).set(runKey(taskSet, copy), to.index);
  }

  /** For an output that has just been registered. */
  followEarlyMigration(outputs: MapOutputs, partition: number, taskSet: number, copy: number): void {
    const to = outputs.earlyMigrations?.get(runKey(taskSet, copy));
    if (to !== undefined) this.move(outputs, partition, this.context.executors.at(to));
  }

  lost({ stage }: MapOutputs, partition: number, executor: number, cause: OutputLossCause): void {
    const { observer, executors } = this.context;
    this.losses++;
    const active = this.graph.stages.get(stage);
    if (active) this.tasks.outputLost(active, partition, executor);
    observer?.({ type: "outputLost", stage, partition, executor: executors.at(executor).id, cause });
  }

  private move(outputs: MapOutputs, partition: number, to: Executor): void {
    const { stage } = outputs;
    const [active, holder] = [this.graph.stages.get(stage), outputs.holderOf(partition)];
    // A record of finished partitions knows only the executor that ran the task, and would not see this one's loss.
    if (active && holder >= 0) this.tasks.outputLost(active, partition, holder);
    outputs.move(partition, to.index);
    this.context.observer?.({
      type: "outputRegistered",
      stage,
      partition,
      executor: to.id,
      ...outputs.runOf(partition),
    });
  }

  /** Records the executor's failure. Returns whether its files are lost and that loss has not been handled already. */
  private recordFailure({ index }: Executor, epoch: number, filesLost: boolean): boolean {
    const failedEpoch = this.failedEpochs[index] as number;
    this.failedEpochs[index] = Math.max(failedEpoch, epoch);
    return filesLost && this.lostFiles.isNews(index, epoch, failedEpoch);
  }

  private dropAllOn(executors: readonly Executor[], cause: OutputLossCause): void {
    for (const outputs of this.graph.outputs.values()) {
      for (const { index } of executors) {
        for (const partition of outputs.unregisterAllOn(index)) this.lost(outputs, partition, index, cause);
      }
    }
    this.epoch++;
  }
}
