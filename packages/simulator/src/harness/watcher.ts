import type { Command, Note, SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "./harness.js";

/** Sees each event, then the notes made while it is handled, then the commands that come of it. */
export interface Watcher {
  /** The harness has yet to take off the tasks that the event ends, or the timer that it fires. */
  event?(event: SchedulerEvent, harness: Harness): void;
  note?(note: Note): void;
  commands?(commands: readonly Command[], harness: Harness): void;
  /** A death is no event, since the driver does not know of it. */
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
