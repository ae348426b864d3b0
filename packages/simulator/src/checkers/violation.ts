export type InvariantName =
  | "hung"
  | "crashed"
  | "endless"
  | "false-success"
  | "mixed-outputs"
  | "two-live-task-sets"
  | "launch-on-lost-executor"
  | "launch-before-input"
  | "too-many-launches"
  | "partial-barrier"
  | "early-abort"
  | "late-abort"
  | "retained";

/** Only a comparison of two builds looks for these, with `findQuietCost`. */
const QUIET_COSTS = ["later-launch", "worse-locality", "lost-events"] as const;
/** A "cost" is a way to do worse than another variant without breaking an invariant. */
const COSTS = [
  "needless-abort",
  "more-attempts",
  "more-launches",
  "tasks-left-running",
  ...QUIET_COSTS,
] as const;

export interface Violation {
  readonly kind: InvariantName | (typeof COSTS)[number];
  /** Findings are grouped by this text, so it must not name a stage, partition or executor. */
  readonly reason: string;
  readonly explanation: string;
}

export const isQuietCost = ({ kind }: Violation): boolean => QUIET_COSTS.some((cost) => cost === kind);
export const isCost = ({ kind }: Violation): boolean => COSTS.some((cost) => cost === kind);
