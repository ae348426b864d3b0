import { isEnabled } from "../model/settings.js";
import { attemptName, hasGap, type SparkLog } from "../model/spark-log.js";
import { type FreeCores, lengthOf, localityWaitMs, type Stretch } from "./free-cores.js";
import type { PendingStage } from "./pending-stage.js";
import { at, duration, executorName } from "./wording.js";

/** The wait that confirms a fault whose traces are in the log. It only has to outlast the scheduler's queues. */
const CONFIRMING_MS = 10_000;
/** A driver log does not show `spark.locality.wait`, which can be far above its default. */
const UNKNOWN_SETTINGS_FACTOR = 5;
const EXCLUSION_SETTINGS = [
  "spark.excludeOnFailure.enabled",
  "spark.excludeOnFailure.taskAndStage.enabled",
  "spark.blacklist.enabled",
];

/** What a stage is thought to wait for: a fault that leaves its task set dead, another known fault, or nothing known. */
export type WaitCause = "dead-task-set" | "known" | "unknown";

/** Decides whether a stage has waited on free cores for longer than Spark would on purpose. */
export class IdleThreshold {
  constructor(
    private readonly log: SparkLog,
    private readonly freeCores: FreeCores,
    readonly idleMs: number,
  ) {}

  /** The longest wait with a core free and none of the stage's tasks running. */
  idleStretch({ running, quietSince, horizon }: PendingStage): Stretch | undefined {
    return running.size > 0 ? undefined : this.freeCores.longest(quietSince, horizon.time);
  }

  neededMs({ attempt }: PendingStage, cause: WaitCause): number {
    const locality = attempt.taskSetCompleted || cause === "dead-task-set" ? 0 : localityWaitMs(this.log);
    if (cause !== "unknown") return Math.min(CONFIRMING_MS, this.idleMs) + locality;
    return this.idleMs * (this.log.source === "driver-log" ? UNKNOWN_SETTINGS_FACTOR : 1) + locality;
  }

  isPassed(pending: PendingStage, cause: WaitCause): boolean {
    return lengthOf(this.idleStretch(pending)) >= this.neededMs(pending, cause);
  }

  /** Why a free core may have been of no use to the stage, or the log may hide what ran on it. */
  innocentExplanation(pending: PendingStage, cause: WaitCause): string | undefined {
    const { log } = this;
    const { attempt } = pending;
    if (!attempt.sawSubmission) return `the log begins after the submission of stage ${attemptName(attempt)}`;
    if (hasGap(log, attempt.start.seq)) return "part of the log is missing";
    if (attempt.taskSetCompleted || cause === "dead-task-set") return undefined;
    if (attempt.stage.isBarrier || attempt.stage.profile)
      return "it is a barrier stage or has its own resource profile";
    if (log.excludedExecutors) return "Spark had decommissioned or excluded executors";
    if (cause !== "unknown") return undefined;
    if (isEnabled(log, "spark.decommission.enabled"))
      return "an executor that is being decommissioned takes no tasks";
    return this.mayExcludeTask(pending)
      ? "a task that failed may be excluded from the free executors, which Spark does not log"
      : undefined;
  }

  /** The evidence of the wait, and of how it ended. */
  describe(pending: PendingStage): string[] {
    const { log } = this;
    const stretch = this.idleStretch(pending);
    const { end } = pending.attempt;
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

  /** Only the settings show it, and a driver log lacks those. */
  private mayExcludeTask({ attempt, finished }: PendingStage): boolean {
    const { log } = this;
    if (log.source === "event-log" && !EXCLUSION_SETTINGS.some((name) => isEnabled(log, name))) return false;
    return attempt.rows.some((row) => log.failures.has(row) && !finished.has(log.tasks.index[row] as number));
  }
}
