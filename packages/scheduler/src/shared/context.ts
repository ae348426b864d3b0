import type { Settings } from "../api/settings.js";
import type { Observer } from "../inspect/notes.js";
import type { Scheduling } from "../seams/scheduling.js";
import type { Clock } from "./clock.js";
import type { Executors } from "./executors.js";
import type { Outbox } from "./outbox.js";

/** The state that the DAG scheduler and the task scheduler share. */
export interface Context {
  readonly policy: Scheduling;
  readonly settings: Settings;
  /** Locality waits or speculation are on. */
  readonly readsClock: boolean;
  /** How many barrier stages the active jobs have. */
  barrierStages: number;
  readonly observer: Observer | undefined;
  /** Whether the observer wants a note of each success. */
  readonly notesEachTask: boolean;
  readonly executors: Executors;
  readonly outbox: Outbox;
  readonly clock: Clock;
}
