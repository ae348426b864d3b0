import type { Variant } from "@stagelab/scheduler";

/** A stack of task indexes (32-bit integers). Adding never scans: `take` drops what is stale. */
export class PendingStack {
  private tasks = new Int32Array(16);
  private top = 0;

  /** The number of entries, stale ones included. */
  get size(): number {
    return this.top;
  }

  add(task: number): void {
    if (this.top === this.tasks.length) this.grow();
    this.tasks[this.top++] = task;
  }

  /** Removes entries from the top until one can launch, and returns that one. */
  take(canLaunch: (task: number) => boolean): number | undefined {
    while (this.top > 0) {
      const task = this.tasks[--this.top] as number;
      if (canLaunch(task)) return task;
    }
    return undefined;
  }

  private grow(): void {
    const tasks = new Int32Array(this.top * 2);
    tasks.set(this.tasks);
    this.tasks = tasks;
  }
}

export function fixPendingTasks(variant: Variant): Variant {
  return { ...variant, scheduling: { ...variant.scheduling, pendingList: () => new PendingStack() } };
}
