import type { BarrierSeams } from "./barrier.js";
import type { DecommissionSeams } from "./decommission.js";
import type { OutputLossSeams } from "./output-loss.js";
import type { Pipe } from "./pipe.js";
import type { PlacementSeams } from "./placement.js";
import type { SpeculationSeams } from "./speculation.js";
import type { StageRecoverySeams } from "./stage-recovery.js";
import type { TaskResultSeams } from "./task-results.js";

/** One policy for each seam. A seam is a place in the scheduler that a Spark patch changed. */
export interface Scheduling
  extends PlacementSeams,
    SpeculationSeams,
    TaskResultSeams,
    OutputLossSeams,
    StageRecoverySeams,
    BarrierSeams,
    DecommissionSeams {}

export type Feature = "random-output" | "checksums" | "time" | "map-stage-jobs" | "barrier" | "decommission";

export interface Variant {
  readonly scheduling: Scheduling;
  readonly pipe: Pipe;
  /** For a model of a Spark release: the features never compared with that release. Scenarios may not use them. */
  readonly unrecorded?: readonly Feature[] | undefined;
}
