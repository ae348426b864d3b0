import type { Command, Note, SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "./harness.js";

/** Observes a run. It sees each event, then the notes that the scheduler makes about it, then the resulting commands. */
export interface Watcher {
  /** Called before the harness applies the event, so an ending task is still running and a firing timer still armed. */
  event?(event: SchedulerEvent, harness: Harness): void;
  note?(note: Note): void;
  commands?(commands: readonly Command[], harness: Harness): void;
  /** Called when an executor dies unnoticed. There is no event for that, since the scheduler is not told. */
  died?(executor: string): void;
}

export function allOf(watchers: readonly Watcher[]): Required<Watcher> {
  return {
    event(event, harness) {
      for (const watcher of watchers) watcher.event?.(event, harness);
    },
    note(note) {
      for (const watcher of watchers) watcher.note?.(note);
    },
    commands(commands, harness) {
      for (const watcher of watchers) watcher.commands?.(commands, harness);
    },
    died(executor) {
      for (const watcher of watchers) watcher.died?.(executor);
    },
  };
}
