import type { Context } from "./context.js";
import { type Executor, type Executors, NEVER } from "./executors.js";
import type { MapOutputs } from "./map-outputs.js";
import type { OutputLossCause } from "./notes.js";
import type { StageGraph } from "./stage-graph.js";
import type { TaskScheduler } from "./task-scheduler.js";

/** Decides which map outputs count. Every way in which one stops counting goes through `lost`. */
export class OutputTracker {
  epoch = 0;
  /** How many outputs have stopped counting. */
  losses = 0;

  constructor(
    private readonly context: Context,
    private readonly executors: Executors,
    private readonly graph: StageGraph,
    private readonly tasks: TaskScheduler,
  ) {}

  /** `epoch` is that of the task set, not of the moment of launch. */
  accept(outputs: MapOutputs, partition: number, executor: Executor, epoch: number): void {
    if (epoch <= executor.failedEpoch) {
      this.lost(outputs, partition, executor, "bogus");
      return;
    }
    outputs.register(partition, executor.index);
    this.context.observer?.({
      type: "outputRegistered",
      stage: outputs.stage,
      partition,
      executor: executor.id,
    });
  }

  unfetchable(outputs: MapOutputs, partition: number, executor: Executor): void {
    if (outputs.unregister(partition, executor.index))
      this.lost(outputs, partition, executor, "fetchFailure");
    this.epoch++;
  }

  /** One fetch failure costs the blamed executor all of its outputs, in every stage, even if it is alive. */
  blame(executor: Executor, epoch: number): void {
    const { shuffleService, unregisterHostOnFetchFailure } = this.context.settings;
    const wholeHost = shuffleService && unregisterHostOnFetchFailure;
    if (this.noteFailure(executor, epoch, true)) {
      this.dropAllOn(wholeHost ? this.executors.onHost(executor.host) : [executor], "fetchFailure");
    }
  }

  executorLost(executor: Executor, withWorker: boolean): void {
    const { policy, settings } = this.context;
    if (!this.noteFailure(executor, this.epoch, withWorker || !settings.shuffleService)) return;
    if (withWorker && policy.lostWorkerDropsHost) this.hostLost(executor.host);
    else this.dropAllOn([executor], "executorLost");
  }

  hostLost(host: string): void {
    this.dropAllOn(this.executors.onHost(host), "hostLost");
  }

  executorAdded(executor: Executor): void {
    executor.failedEpoch = NEVER;
    executor.filesLostEpoch = NEVER;
  }

  /** Returns whether the executor's files are lost, and this is news in that epoch. */
  private noteFailure(executor: Executor, epoch: number, filesLost: boolean): boolean {
    const known = this.context.policy.lostFilesHaveOwnEpoch ? executor.filesLostEpoch : executor.failedEpoch;
    executor.failedEpoch = Math.max(executor.failedEpoch, epoch);
    if (filesLost) executor.filesLostEpoch = Math.max(executor.filesLostEpoch, epoch);
    return filesLost && known < epoch;
  }

  private dropAllOn(executors: readonly Executor[], cause: OutputLossCause): void {
    for (const outputs of this.graph.outputs.values()) {
      for (const executor of executors) {
        for (const partition of outputs.unregisterAllOn(executor.index)) {
          this.lost(outputs, partition, executor, cause);
        }
      }
    }
    this.epoch++;
  }

  private lost({ stage }: MapOutputs, partition: number, executor: Executor, cause: OutputLossCause): void {
    this.losses++;
    const active = this.graph.stages.get(stage);
    if (active) this.tasks.outputLost(active, partition, executor);
    this.context.observer?.({ type: "outputLost", stage, partition, executor: executor.id, cause });
  }
}
