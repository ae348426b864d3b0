import { grown, type PendingList, type PendingScope } from "@stagelab/scheduler";

/** Spark 1.6.0's pending list (SPARK-13279): every list but the all-tasks one is scanned on each add. */
export class ScanningList implements PendingList {
  /** Typed, since that is the fastest scan that V8 has. The cost should be the algorithm's alone. */
  private tasks = new Int32Array(16);
  private size = 0;

  constructor(private readonly scope: PendingScope) {}

  add(task: number): void {
    if (this.scope !== "all" && this.size > 0 && this.tasks.lastIndexOf(task, this.size - 1) >= 0) return;
    if (this.size === this.tasks.length) this.tasks = grown(this.tasks);
    this.tasks[this.size++] = task;
  }

  take(canLaunch: (task: number) => boolean): number | undefined {
    while (this.size > 0) {
      const task = this.tasks[--this.size] as number;
      if (canLaunch(task)) return task;
    }
    return undefined;
  }
}
