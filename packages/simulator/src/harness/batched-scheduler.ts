import { type Command, OfferBatch, Scheduler, type SchedulerEvent, TaskBatch } from "@stagelab/scheduler";
import type { TaskRun } from "./task-runs.js";

// Each use of these ends before the next begins, so all schedulers share them.
const ended = new TaskBatch();
const freed = new OfferBatch();

/** The model, driven through `succeed` and `offer` as the benchmarks and the runtime drive it. */
export class BatchedScheduler extends Scheduler {
  override handle(event: SchedulerEvent): readonly Command[] {
    if (event.type !== "taskEnded" || event.end.kind !== "succeeded") return super.handle(event);
    return this.succeedAll([{ task: event.task, checksum: event.end.checksum ?? 0 }]);
  }

  /** Each row that is accepted comes back as a command, as it does from a held queue. */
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

  /** Offers the core of each of the runs that `succeedAll` has just taken. The commands are by run, from the last. */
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
