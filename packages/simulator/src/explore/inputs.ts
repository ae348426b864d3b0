import type { Command, FetchFailure, Scheduler, Task } from "@stagelab/scheduler";
import type { Watcher } from "../player/watcher.js";
import type { Setup } from "../scenario/jobs.js";

/** Where each task was told that its inputs are, at its launch. It can blame no other place. */
export class Inputs implements Watcher {
  private readonly byTask = new Map<Task, readonly FetchFailure[]>();

  constructor(private readonly setup: Setup) {}

  commands(commands: readonly Command[], scheduler: Scheduler): void {
    let stage = -1;
    let failures: readonly FetchFailure[] = [];
    for (const command of commands) {
      if (command.type !== "launch") continue;
      if (command.task.stage !== stage) {
        stage = command.task.stage;
        failures = this.possibleFailures(stage, scheduler);
      }
      if (failures.length > 0) this.byTask.set(command.task, failures);
    }
  }

  /** The fetch failures that a task could report. */
  failuresOf(task: Task): readonly FetchFailure[] {
    return this.byTask.get(task) ?? [];
  }

  /** A task launched with an input missing cannot succeed: it reports this metadata failure. */
  certainFailureOf(task: Task): FetchFailure | undefined {
    const first = this.byTask.get(task)?.[0];
    return first?.blamed ? undefined : first;
  }

  forget(task: Task): void {
    this.byTask.delete(task);
  }

  private possibleFailures(stage: number, scheduler: Scheduler): FetchFailure[] {
    const failures: FetchFailure[] = [];
    for (const mapStage of this.setup.stages[stage]?.parents ?? []) {
      const partitions = this.setup.stages[mapStage]?.partitions ?? 0;
      for (let partition = 0; partition < partitions; partition++) {
        const executor = scheduler.outputLocation(mapStage, partition);
        if (executor === undefined) return [{ kind: "fetchFailed", mapStage, blamed: undefined }];
        failures.push({ kind: "fetchFailed", mapStage, blamed: { partition, executor } });
      }
    }
    return failures;
  }
}
