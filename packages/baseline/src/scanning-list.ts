import { grown, type PendingList, type PendingScope } from "@stagelab/scheduler";

/** Spark 1.6.0's pending list (SPARK-13279): every list but the all-tasks one is scanned on each add. */
export class ScanningList implements PendingList {
  /** Typed, since that is the fastest scan that V8 has. The cost should be the algorithm's alone. */
  private tasks = new Int32Array(16);
  private top = 0;

  constructor(private readonly scope: PendingScope) {}

  add(task: number): void {
    if (this.scope !== "all" && this.top > 0 && this.tasks.lastIndexOf(task, this.top - 1) >= 0) return;
    if (this.top === this.tasks.length) this.tasks = grown(this.tasks);
    this.tasks[this.top++] = task;
  }

  take(canLaunch: (task: number) => boolean): number | undefined {
    while (this.top > 0) {
      const task = this.tasks[--this.top] as number;
      if (canLaunch(task)) return task;
    }
    return undefined;
  }
}
