import { type Command, OfferBatch, Scheduler, type SchedulerEvent, TaskBatch } from "@stagelab/scheduler";
import type { TaskRun } from "./task-runs.js";

// No two schedulers use these batches at the same time, so they can all share them.
const ended = new TaskBatch();
const freed = new OfferBatch();

/** A `Scheduler` that takes every success through `succeed`, so that a search runs the code that the benchmarks time. */
export class BatchedScheduler extends Scheduler {
  override handle(event: SchedulerEvent): readonly Command[] {
    if (event.type !== "taskEnded" || event.end.kind !== "succeeded") return super.handle(event);
    return this.succeedAll([{ task: event.task, checksum: event.end.checksum ?? 0 }]);
  }

  /** Reports the successes as one batch. Each accepted row becomes a `successAccepted` command. */
  succeedAll(runs: readonly Pick<TaskRun, "task" | "checksum">[]): Command[] {
    ended.size = 0;
    for (const { task, checksum } of runs) ended.add(task.taskSet, task.copy, checksum);
    const others = this.succeed(ended);
    const commands: Command[] = [];
    for (const [row, { task }] of runs.entries()) {
      if (ended.accepted[row] === 1)
        commands.push({ type: "successAccepted", taskSet: task.taskSet, copy: task.copy });
    }
    for (const command of others) commands.push(command);
    return commands;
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
}
