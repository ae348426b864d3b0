import { type Command, type Note, Scheduler, type SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { Watcher } from "../harness/watcher.js";
import { formatTask, type TaskName } from "../scenario/task-list.js";

/** Tasks of one task set that were queued together, by one executor loss or one speculation check. */
type Group = TaskName[];

const keyOf = (task: TaskName, speculative: boolean): string =>
  `${formatTask(task)}${speculative ? "*" : ""}`;

/**
 * Detects offers whose launches depend on hash order. Spark queues a `Group` in the order of a hash table, which the
 * model does not reproduce. If an offer launches the whole group, the launches can be compared as a set. If it launches
 * only part, Spark may pick different tasks, and the scenario cannot be recorded.
 */
export class HashOrder implements Watcher {
  /** How much of a group the latest offer launched. */
  took: "none" | "whole" | "part" = "none";
  private readonly groupOf = new Map<string, Group>();
  /** The groups that the current executor loss or timer is creating, by task set. */
  private forming: Map<string, Group> | undefined = undefined;
  private coresOffered = 0;
  /** In a round, the order also decides which executor gets which task. */
  private isRound = false;

  event(event: SchedulerEvent): void {
    this.forming = event.type === "executorLost" || event.type === "timerFired" ? new Map() : undefined;
    this.coresOffered = event.type === "offer" ? event.cores : 0;
    this.isRound = event.type === "offerRound";
    this.took = "none";
  }

  note(note: Note): void {
    const speculative = note.type === "taskSpeculatable";
    if (!(speculative || note.type === "taskRequeued" || note.type === "taskFailed")) return;
    if (!this.forming) {
      // A task that fails on its own goes on top of the pending list, so its position no longer depends on hash order.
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
      // If a core stayed free, the remaining tasks could not run on this executor, so order did not decide anything.
      const chose =
        launched.length === this.coresOffered &&
        left.some(({ partition }) => set?.stateOf(partition) === stillQueued);
      if (chose || (this.isRound && count + left.length > 1)) this.took = "part";
      else if (count > 1 && this.took === "none") this.took = "whole";
      if (launched.length < this.coresOffered) continue;
      for (const task of left) this.groupOf.delete(keyOf(task, speculative));
    }
  }
}
