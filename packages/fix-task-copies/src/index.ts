import type { Scheduling, Variant } from "@stagelab/scheduler";

const MAX_COPIES = 0xffff;

function misfit(value: unknown, rule: string): Error {
  if (typeof value !== "number") return new TypeError(`${rule}, not ${JSON.stringify(value)}`);
  return new RangeError(`${rule}, not ${value}`);
}

/** Counts each task's running copies: up once when a copy launches, down once when it ends. */
export class RunningCopies {
  private readonly counts: Uint16Array;

  constructor(tasks: number) {
    if (tasks >>> 0 !== tasks) throw misfit(tasks, "tasks must be an integer from 0");
    this.counts = new Uint16Array(tasks);
  }

  launched(task: number): void {
    const count = this.countOf(task);
    if (count === MAX_COPIES) throw new RangeError(`a task can have ${MAX_COPIES} running copies at most`);
    this.counts[task] = count + 1;
  }

  succeeded(task: number): void {
    this.ended(task);
  }

  failed(task: number): void {
    this.ended(task);
  }

  /** Losing an executor changes no count. Only a copy that succeeded there had an output to lose. */
  lost(task: number, copy: "running" | "succeeded" | "failed"): boolean {
    this.countOf(task);
    if (copy === "running" || copy === "failed") return false;
    if (copy === "succeeded") return true;
    throw misfit(copy, 'copy must be "running", "succeeded" or "failed"');
  }

  isIdle(task: number): boolean {
    return this.countOf(task) === 0;
  }

  private ended(task: number): void {
    const count = this.countOf(task);
    if (count === 0) throw new RangeError(`task ${task} has no running copy. Report each copy's end once`);
    this.counts[task] = count - 1;
  }

  /** Refuses a task that is not one of these. */
  private countOf(task: number): number {
    if (task >>> 0 !== task || task >= this.counts.length) this.refuse(task);
    return this.counts[task] as number;
  }

  private refuse(task: unknown): never {
    throw misfit(task, `task must be an integer from 0 and below ${this.counts.length}`);
  }
}

const taskCopies: Scheduling["taskCopies"] = (tasks) => new RunningCopies(tasks);

export function fixTaskCopies(variant: Variant): Variant {
  return { ...variant, scheduling: { ...variant.scheduling, taskCopies } };
}
