import { attemptName, type SparkLog } from "../model/spark-log.js";
import { type FreeCores, lengthOf, localityWaitMs, type Stretch } from "./free-cores.js";
import type { Standing } from "./standing.js";
import { at, duration, executorName } from "./wording.js";

/** The wait that confirms a fault whose traces are in the log. It only has to outlast the scheduler's queues. */
const CONFIRMING_MS = 10_000;
/** A driver log does not show `spark.locality.wait`, which can be far above its default. */
const UNKNOWN_SETTINGS_FACTOR = 5;

/** Decides whether a stage has waited on free cores for longer than Spark would on purpose. */
export class Patience {
  constructor(
    private readonly log: SparkLog,
    private readonly freeCores: FreeCores,
    private readonly idleMs: number,
  ) {}

  /** The longest wait with a core free and none of the stage's tasks running. */
  idleStretch({ running, quietSince, horizon }: Standing): Stretch | undefined {
    return running > 0 ? undefined : this.freeCores.longest(quietSince, horizon.time);
  }

  neededMs({ attempt }: Standing, cause: "known" | "unknown"): number {
    const locality = attempt.taskSetCompleted ? 0 : localityWaitMs(this.log);
    if (cause === "known") return Math.min(CONFIRMING_MS, this.idleMs) + locality;
    return this.idleMs * (this.log.source === "driver-log" ? UNKNOWN_SETTINGS_FACTOR : 1) + locality;
  }

  hasRunOut(standing: Standing, cause: "known" | "unknown"): boolean {
    return lengthOf(this.idleStretch(standing)) >= this.neededMs(standing, cause);
  }

  /** Why a free core may have been of no use to the stage, or the log may hide what ran on it. */
  excuse({ attempt }: Standing): string | undefined {
    const { log } = this;
    if (!attempt.sawSubmission) return `the log begins after the submission of stage ${attemptName(attempt)}`;
    if (log.gaps.some(({ seq }) => seq > attempt.start.seq)) return "part of the log is missing";
    if (attempt.taskSetCompleted) return undefined;
    if (attempt.stage.needsSpecialSlots) return "it is a barrier stage or has its own resource profile";
    return log.excludedExecutors ? "Spark had excluded executors after failures" : undefined;
  }

  /** The evidence of the wait, and of how it ended. */
  describe(standing: Standing): string[] {
    const { log } = this;
    const stretch = this.idleStretch(standing);
    const { end } = standing.attempt;
    const lines: string[] = [];
    if (stretch) {
      lines.push(
        `Starting${at(log, stretch.from)}, none of its tasks ran for ${duration(lengthOf(stretch))} while ` +
          `${executorName(log, stretch.executor)} had a free core.`,
      );
    }
    if (end) lines.push(`It was ended from outside${at(log, end.time)}: ${end.reason}`);
    return lines;
  }
}
