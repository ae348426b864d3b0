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
  | "retained";

/** The ways to do worse than another variant while breaking no invariant. */
const COSTS = ["needless-abort", "more-attempts", "more-launches", "tasks-left-running"] as const;

export interface Violation {
  readonly kind: InvariantName | (typeof COSTS)[number];
  /** The same for runs that fail in the same way: it names no stage, partition or executor. */
  readonly reason: string;
  readonly explanation: string;
}

export const isCost = ({ kind }: Violation): boolean => COSTS.some((cost) => cost === kind);
