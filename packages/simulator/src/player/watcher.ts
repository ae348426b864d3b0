import type { Command, Note, Scheduler, SchedulerEvent } from "@stagelab/scheduler";

/** Sees each event, then the notes made while it is handled, then the commands that come of it. */
export interface Watcher {
  event?(event: SchedulerEvent): void;
  note?(note: Note): void;
  commands?(commands: readonly Command[], scheduler: Scheduler): void;
}
