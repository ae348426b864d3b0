/** One way to do a comparison's work. Each is measured in a process of its own. */
export interface Contender {
  readonly name: string;
  /** The stagelab contender that this peer's ratio is taken against. Absent on stagelab's own. */
  readonly versus?: string;
  /** Its cost is worked out, not measured, so one sample is all that it has. */
  readonly computed?: true;
  /** It is warmed up at the small size, and then timed once. */
  readonly takesMinutes?: boolean;
  /** Does the work once and returns its cost in the comparison's unit. It throws if the result is wrong. */
  readonly run: (size: number) => number | Promise<number>;
}

export interface Comparison {
  readonly name: string;
  /** The work, in a few words that follow its size: "tasks on 2 processes". */
  readonly summary: string;
  readonly unit: "ms" | "MB" | "bytes a task";
  readonly size: number;
  /** For the warm-up, `--quick` and the tests. */
  readonly smallSize: number;
  readonly contenders: readonly Contender[];
  /** How the peers are tuned, and what is not like for like. */
  readonly notes: readonly string[];
}
