import { type Command, type Note, Scheduler, type SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { Watcher } from "../harness/watcher.js";
import { formatTask, type TaskName } from "../scenario/task-list.js";

/** Tasks of one task set. */
type Group = TaskName[];

const keyOf = (task: TaskName, speculative: boolean): string =>
  `${formatTask(task)}${speculative ? "*" : ""}`;

/**
 * Follows the tasks that one executor loss puts back together, or one check finds speculatable. Spark queues those in
 * hash-table order, so an offer that takes all of them launches in any order, and one that takes some cannot be recorded.
 */
export class HashOrder implements Watcher {
  /** What the latest offer took of any group. */
  took: "none" | "whole" | "part" = "none";
  private readonly groupOf = new Map<string, Group>();
  /** By task set, while a loss or a timer is being handled. */
  private forming: Map<string, Group> | undefined = undefined;
  private coresOffered = 0;

  event(event: SchedulerEvent): void {
    this.forming = event.type === "executorLost" || event.type === "timerFired" ? new Map() : undefined;
    this.coresOffered = event.type === "offer" ? event.cores : 0;
    this.took = "none";
  }

  note(note: Note): void {
    const speculative = note.type === "taskSpeculatable";
    if (!(speculative || note.type === "taskRequeued" || note.type === "taskFailed")) return;
    if (!this.forming) {
      // A task that fails by itself goes on top of the pending list, so hash order no longer places it.
      this.groupOf.delete(keyOf(note, false));
      return;
    }
    const taskSet = `${note.stage}.${note.attempt}`;
    const group = this.forming.get(taskSet) ?? [];
    group.push(note);
    this.forming.set(taskSet, group);
    this.groupOf.set(keyOf(note, speculative), group);
  }

  commands(commands: readonly Command[], { scheduler }: Harness): void {
    if (this.groupOf.size === 0 || !(scheduler instanceof Scheduler)) return;
    const launched = commands.flatMap((command) => (command.type === "launch" ? [command.task] : []));
    const taken = new Map<Group, { count: number; speculative: boolean }>();
    for (const task of launched) {
      const key = keyOf(task, task.speculative);
      const group = this.groupOf.get(key);
      if (group)
        taken.set(group, { count: (taken.get(group)?.count ?? 0) + 1, speculative: task.speculative });
      this.groupOf.delete(key);
    }
    for (const [group, { count, speculative }] of taken) {
      const { stage, attempt } = group[0] as TaskName;
      const set = [...scheduler.taskSets()].find((set) => set.stage.id === stage && set.attempt === attempt);
      const left = group.filter((task) => this.groupOf.get(keyOf(task, speculative)) === group);
      const stillQueued = speculative ? "busy" : "idle";
      // With a core to spare, whatever is left was not free to launch here.
      const chose =
        launched.length === this.coresOffered &&
        left.some(({ partition }) => set?.stateOf(partition) === stillQueued);
      if (chose) this.took = "part";
      else if (count > 1 && this.took === "none") this.took = "whole";
      if (launched.length < this.coresOffered) continue;
      for (const task of left) this.groupOf.delete(keyOf(task, speculative));
    }
  }
}
