import type { StageView, TaskSetView } from "@stagelab/scheduler";
import type { Patch } from "../patch.js";
import { attemptZero } from "../rollback-rules.js";

/** How Spark 4.1 decides that a changed checksum calls for a rollback. Both sides of SPARK-54556 use it. */
export class ChecksumMismatches {
  /** By stage and partition, that of the latest output, lost or not. */
  private readonly checksums = new Map<number, Map<number, number>>();
  /** `Stage.maxChecksumMismatchedId`, for the stages that have had a mismatch. */
  private readonly latestMismatch = new Map<StageView, number>();

  /** Returns whether to roll back: once for each attempt, and never for attempt 0 or for one older than the last. */
  register({ stage, attempt }: TaskSetView, partition: number, checksum: number): boolean {
    const checksums = this.checksums.get(stage.id) ?? new Map<number, number>();
    const before = checksums.get(partition) ?? checksum;
    this.checksums.set(stage.id, checksums.set(partition, checksum));
    if (before === checksum) return false;
    const handled = this.latestMismatch.get(stage) ?? attemptZero(stage);
    this.latestMismatch.set(stage, Math.max(handled, attempt));
    return handled < attempt;
  }

  hasMismatched(stage: StageView): boolean {
    return this.latestMismatch.has(stage);
  }

  release(stage: number): void {
    this.checksums.delete(stage);
  }
}

/** The code above comes with checksum retry itself. */
export const buggy: Patch = (variant) => variant;
