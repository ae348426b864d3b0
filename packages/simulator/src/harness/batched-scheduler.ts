import { type Command, OfferBatch, Scheduler, type SchedulerEvent, TaskBatch } from "@stagelab/scheduler";
import type { TaskRun } from "./task-runs.js";

// No two schedulers use these batches at the same time, so they can all share them.
const ended = new TaskBatch();
const freed = new OfferBatch();

/** A `Scheduler` that takes every success through `succeed`, so that a search runs the code that the benchmarks time. */
export class BatchedScheduler extends Scheduler {
  override handle(event: SchedulerEvent): readonly Command[] {
    if (event.type !== "taskEnded" || event.end.kind !== "succeeded") return super.handle(event);
    const { taskSet, copy } = event.task;
    ended.size = 0;
    ended.add(taskSet, copy, event.end.checksum);
    return this.reportEnded();
  }

  /** Reports the successes as one batch. */
  succeedAll(runs: readonly TaskRun[]): readonly Command[] {
    ended.size = 0;
    for (const { task, checksum } of runs) ended.add(task.taskSet, task.copy, checksum);
    return this.reportEnded();
  }

  /** After `succeedAll`: offers the freed cores as one batch. Returns each offer's commands, last run first. */
  offerFreed(runs: readonly TaskRun[]): Command[][] {
    for (const [row, { executor }] of runs.entries()) ended.executor[row] = this.executorNumber(executor.id);
    freed.size = 0;
    freed.addFreedBy(ended);
    ended.size = 0;
    const others = this.offer(freed, ended);
    let row = 0;
    const answers = runs.toReversed().map(({ executor: { id } }): Command[] => {
      const hasLaunch = row < ended.size && ended.executor[row] === this.executorNumber(id);
      return hasLaunch ? [{ type: "launch", task: ended.task(row++, id) }] : [];
    });
    answers.at(-1)?.push(...others);
    return answers;
  }

  /** Each accepted row becomes a `successAccepted` command, ahead of the commands that it caused. */
  private reportEnded(): readonly Command[] {
    let commands = this.succeed(ended);
    for (let row = ended.size - 1; row >= 0; row--) {
      if (ended.accepted[row] === 0) continue;
      const taskSet = ended.taskSet[row] as number;
      const accepted: Command = { type: "successAccepted", taskSet, copy: ended.copy[row] as number };
      commands = commands.length === 0 ? [accepted] : [accepted, ...commands];
    }
    return commands;
  }
}
