import type { PendingList, PendingScope } from "@stagelab/scheduler";

/** Spark 1.6.0's pending list (SPARK-13279): every list but the all-tasks one is scanned on each add. */
export class ScanningList implements PendingList {
  private readonly tasks: number[] = [];

  constructor(private readonly scope: PendingScope) {}

  add(task: number): void {
    if (this.scope === "all" || !this.tasks.includes(task)) this.tasks.push(task);
  }

  take(canLaunch: (task: number) => boolean): number | undefined {
    let task = this.tasks.pop();
    while (task !== undefined && !canLaunch(task)) task = this.tasks.pop();
    return task;
  }
}
