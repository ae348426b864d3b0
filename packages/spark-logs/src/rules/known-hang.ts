import type { WaitCause } from "../analysis/idle-threshold.js";
import type { PendingStage } from "../analysis/pending-stage.js";
import type { SparkLog } from "../model/spark-log.js";

/** The traces that one of the catalogue's hangs has left in a log. */
export interface HangTrace {
  readonly fault: string;
  readonly evidence: readonly string[];
  /** How that makes the stage wait. */
  readonly mechanism: string;
  readonly wait: Exclude<WaitCause, "unknown">;
  /** The log states the fault outright, so no wait has to confirm it. */
  readonly isStated?: boolean;
}

export type HangRule = (log: SparkLog, pending: PendingStage) => HangTrace | undefined;
