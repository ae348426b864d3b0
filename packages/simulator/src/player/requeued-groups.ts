import type { Command, Note, Scheduler, SchedulerEvent } from "@stagelab/scheduler";
import type { TaskName } from "../scenario/task-list.js";
import type { Watcher } from "./watcher.js";

/** Partitions of one task set. */
interface Group {
  readonly stage: number;
  readonly attempt: number;
  readonly partitions: Set<number>;
}

/**
 * Follows the tasks that one executor loss puts back together. Spark queues those in hash-table order,
 * so an offer that takes all of them launches in any order, and one that takes some cannot be recorded.
 */
export class RequeuedGroups implements Watcher {
  /** What the latest offer took of any group. */
  took: "none" | "whole" | "part" = "none";
  private groups: Group[] = [];
  private putBack: TaskName[] | undefined = undefined;

  event(event: SchedulerEvent): void {
    this.putBack = event.type === "executorLost" ? [] : undefined;
    this.took = "none";
  }

  note(note: Note): void {
    if (note.type === "taskRequeued" || note.type === "taskFailed") this.putBack?.push(note);
  }

  commands(commands: readonly Command[], scheduler: Scheduler): void {
    const fresh = new Map<string, Group>();
    for (const { stage, attempt, partition } of this.putBack ?? []) {
      const group = fresh.get(`${stage}.${attempt}`) ?? { stage, attempt, partitions: new Set() };
      group.partitions.add(partition);
      fresh.set(`${stage}.${attempt}`, group);
    }
    this.groups.push(...fresh.values());
    if (commands[0]?.type === "launch")
      this.groups = this.groups.filter((group) => this.survives(group, commands, scheduler));
  }

  private survives(
    { stage, attempt, partitions }: Group,
    commands: readonly Command[],
    scheduler: Scheduler,
  ): boolean {
    const set = [...scheduler.taskSets()].find((set) => set.stage.id === stage && set.attempt === attempt);
    if (!set || set.isZombie) return false;
    const taken = commands.filter(
      (command) =>
        command.type === "launch" &&
        command.task.stage === stage &&
        command.task.attempt === attempt &&
        partitions.has(command.task.partition),
    ).length;
    if (taken === 0) return true;
    const left = [...partitions].some((partition) => set.stateOf(partition) === "idle");
    if (left) this.took = "part";
    else if (taken > 1 && this.took === "none") this.took = "whole";
    return false;
  }
}
