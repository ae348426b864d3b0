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
  | "early-abort"
  | "late-abort"
  | "retained";

/** A "cost" is a way to do worse than another variant without breaking an invariant. */
const COSTS = ["needless-abort", "more-attempts", "more-launches", "tasks-left-running"] as const;

export interface Violation {
  readonly kind: InvariantName | (typeof COSTS)[number];
  /** Findings are grouped by this text, so it must not name a stage, partition or executor. */
  readonly reason: string;
  readonly explanation: string;
}

export const isCost = ({ kind }: Violation): boolean => COSTS.some((cost) => cost === kind);
