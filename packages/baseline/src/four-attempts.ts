import type { StageAttempts } from "@stagelab/scheduler";

/** Spark before 2.2.0 (SPARK-13369): the limit is a constant. */
export class FourAttempts implements StageAttempts {
  readonly limit = 4;
  private failed: number[] = [];

  fail(attempt: number): boolean {
    if (!this.failed.includes(attempt)) this.failed.push(attempt);
    return this.failed.length >= this.limit;
  }

  reset(): void {
    this.failed = [];
  }
}
