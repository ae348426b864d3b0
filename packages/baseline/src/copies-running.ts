import type { CopyState, TaskCopies } from "@stagelab/scheduler";

/**
 * Spark's `copiesRunning` (SPARK-30325). A copy that succeeds stays counted until its executor is lost.
 * That loss takes one off for any copy of a finished task, even one that a failure takes off too.
 */
export class CopiesRunning implements TaskCopies {
  private readonly counts: Int16Array;

  constructor(tasks: number) {
    this.counts = new Int16Array(tasks);
  }

  launched(task: number): void {
    this.change(task, 1);
  }

  succeeded(): void {}

  failed(task: number): void {
    this.change(task, -1);
  }

  lost(task: number, _copy: CopyState): boolean {
    this.change(task, -1);
    return true;
  }

  isIdle(task: number): boolean {
    return this.counts[task] === 0;
  }

  count(task: number): number {
    return this.counts[task] as number;
  }

  private change(task: number, by: number): void {
    this.counts[task] = (this.counts[task] as number) + by;
  }
}
