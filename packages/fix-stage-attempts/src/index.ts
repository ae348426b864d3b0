import type { Scheduling, Variant } from "@stagelab/scheduler";

/** Counts consecutive failed attempts against a limit. Many failures in one attempt count once. */
export class AttemptLimit {
  private failed: Set<number> | undefined = undefined;

  constructor(readonly limit: number) {
    if (!Number.isInteger(limit) || limit < 1) {
      throw new RangeError(`the limit must be a whole number of 1 or more, not ${limit}`);
    }
  }

  /** Returns whether the limit is reached. */
  fail(attempt: number): boolean {
    this.failed ??= new Set();
    return this.failed.add(attempt).size >= this.limit;
  }

  /** Call this on success. */
  reset(): void {
    this.failed = undefined;
  }
}

const stageAttempts: Scheduling["stageAttempts"] = (settings) =>
  new AttemptLimit(settings.maxConsecutiveAttempts);

export function fixStageAttempts(variant: Variant): Variant {
  return { ...variant, scheduling: { ...variant.scheduling, stageAttempts } };
}
