import type { Scheduling, Variant } from "@stagelab/scheduler";

function refuse(rule: string, value: unknown): never {
  throw typeof value === "number"
    ? new RangeError(`${rule}, not ${value}`)
    : new TypeError(`${rule}, not ${JSON.stringify(value)}`);
}

/** A stack of task indexes (32-bit integers). Adding never scans: `take` drops what is stale. */
export class PendingStack {
  private tasks: Int32Array;
  private top = 0;

  /** It grows past `capacity` as needed. */
  constructor(capacity = 0) {
    if (capacity >>> 0 !== capacity) refuse("capacity must be an integer from 0", capacity);
    this.tasks = new Int32Array(Math.max(capacity, 16));
  }

  /** The number of entries, stale ones included. */
  get size(): number {
    return this.top;
  }

  add(task: number): void {
    if ((task | 0) !== task) refuse("task must be a 32-bit integer", task);
    if (this.top === this.tasks.length) this.grow();
    this.tasks[this.top++] = task;
  }

  /** Removes entries from the top until one can launch, and returns that one. */
  take(canLaunch: (task: number) => boolean): number | undefined {
    if (this.top === 0) return undefined;
    // The loop is kept apart: a caller's own loop runs much faster without one inside it.
    const task = this.tasks[--this.top] as number;
    return canLaunch(task) ? task : this.takeDeeper(canLaunch);
  }

  private takeDeeper(canLaunch: (task: number) => boolean): number | undefined {
    while (this.top > 0) {
      const task = this.tasks[--this.top] as number;
      if (canLaunch(task)) return task;
    }
    return undefined;
  }

  private grow(): void {
    // A small typed array costs more to allocate than to fill, so small stacks grow faster.
    const tasks = new Int32Array(this.top * (this.top < 1024 ? 4 : 2));
    tasks.set(this.tasks);
    this.tasks = tasks;
  }
}

const pendingList: Scheduling["pendingList"] = (_scope, expected) => new PendingStack(expected);

export function fixPendingTasks(variant: Variant): Variant {
  return { ...variant, scheduling: { ...variant.scheduling, pendingList } };
}
