import type { Command, Note, Scheduler, SchedulerEvent } from "@stagelab/scheduler";

/** Sees each event, then the notes made while it is handled, then the commands that come of it. */
export interface Watcher {
  event?(event: SchedulerEvent): void;
  note?(note: Note): void;
  commands?(commands: readonly Command[], scheduler: Scheduler): void;
}

export function allOf(watchers: readonly Watcher[]): Required<Watcher> {
  return {
    event(event) {
      for (const watcher of watchers) watcher.event?.(event);
    },
    note(note) {
      for (const watcher of watchers) watcher.note?.(note);
    },
    commands(commands, scheduler) {
      for (const watcher of watchers) watcher.commands?.(commands, scheduler);
    },
  };
}
