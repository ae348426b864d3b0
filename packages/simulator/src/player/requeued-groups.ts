import type { Command, Note, Scheduler, SchedulerEvent } from "@stagelab/scheduler";
import { formatTask, type TaskName } from "../scenario/task-list.js";
import type { Watcher } from "./watcher.js";

/** Tasks of one task set. */
type Group = TaskName[];

/**
 * Follows the tasks that one executor loss puts back together. Spark queues those in hash-table order,
 * so an offer that takes all of them launches in any order, and one that takes some cannot be recorded.
 */
export class RequeuedGroups implements Watcher {
  /** What the latest offer took of any group. */
  took: "none" | "whole" | "part" = "none";
  private readonly groupOf = new Map<string, Group>();
  /** By task set, while a loss is being handled. */
  private forming: Map<string, Group> | undefined = undefined;

  event(event: SchedulerEvent): void {
    this.forming = event.type === "executorLost" ? new Map() : undefined;
    this.took = "none";
  }

  note(note: Note): void {
    if (!this.forming || (note.type !== "taskRequeued" && note.type !== "taskFailed")) return;
    const taskSet = `${note.stage}.${note.attempt}`;
    const group = this.forming.get(taskSet) ?? [];
    group.push(note);
    this.forming.set(taskSet, group);
    this.groupOf.set(formatTask(note), group);
  }

  commands(commands: readonly Command[], scheduler: Scheduler): void {
    if (this.groupOf.size === 0) return;
    const taken = new Map<Group, number>();
    for (const command of commands) {
      const group = command.type === "launch" && this.groupOf.get(formatTask(command.task));
      if (group) taken.set(group, (taken.get(group) ?? 0) + 1);
    }
    for (const [group, count] of taken) {
      const { stage, attempt } = group[0] as TaskName;
      const set = [...scheduler.taskSets()].find((set) => set.stage.id === stage && set.attempt === attempt);
      if (group.some(({ partition }) => set?.stateOf(partition) === "idle")) this.took = "part";
      else if (count > 1 && this.took === "none") this.took = "whole";
      for (const name of group.map(formatTask))
        if (this.groupOf.get(name) === group) this.groupOf.delete(name);
    }
  }
}
