export type Tone = "good" | "bad" | "muted";

/** `lost` went down with its executor. `running` had not ended when the timeline did. */
export const TASK_OUTCOMES = ["succeeded", "failed", "fetchFailed", "lost", "killed", "running"] as const;
export type TaskOutcome = (typeof TASK_OUTCOMES)[number];

/** One entry for each launched copy of a task, in any order. Arrays and typed arrays both do. */
export interface TaskColumns {
  /** An index into the timeline's `executors`. */
  readonly executor: ArrayLike<number>;
  readonly stage: ArrayLike<number>;
  readonly attempt: ArrayLike<number>;
  readonly partition: ArrayLike<number>;
  readonly start: ArrayLike<number>;
  /** Not read for a task that is still running. */
  readonly end: ArrayLike<number>;
  /** An index into `TASK_OUTCOMES`. */
  readonly outcome: ArrayLike<number>;
}

export interface Marker {
  /** `end` is that of a job or a log. `parting` is where the timelines of a group first differ. */
  readonly kind: "executorLost" | "fetchFailure" | "end" | "parting" | "other";
  readonly time: number;
  readonly label: string;
  /** An index into the timeline's `executors`. */
  readonly executor?: number | undefined;
}

export interface Hang {
  readonly since: number;
  /** What is stuck, such as "108 partitions of stage 1 are never launched". */
  readonly label: string;
  /** When it was last seen, as in a log. Without this it is known to last, and the axis runs on to show it. */
  readonly until?: number | undefined;
}

/** Which executor ran which task when. Times count from 0. */
export interface Timeline {
  readonly title: string;
  /** Shown beside the title, such as "finished in 41 s". */
  readonly summary?: string | undefined;
  /** Of the summary. A hang makes it bad. */
  readonly tone?: Tone | undefined;
  readonly unit: "ms" | "steps";
  /** With steps: the time at which a scenario's steps are over and its drain begins. Each round of that takes one unit. */
  readonly drain?: number | undefined;
  /** The Unix time of 0, in milliseconds, if the times are real. */
  readonly origin?: number | undefined;
  /** The origin was read from a clock whose zone is unknown, as if it were UTC. No zone is then shown. */
  readonly zoneUnknown?: boolean | undefined;
  readonly executors: readonly string[];
  readonly tasks: TaskColumns;
  readonly markers: readonly Marker[];
  readonly end: number;
  readonly hang?: Hang | undefined;
}
