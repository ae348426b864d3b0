import type { Variant } from "@stagelab/scheduler";

/** Counts each task's running copies: up once when a copy launches, down once when it ends. */
export class RunningCopies {
  private readonly counts: Uint16Array;

  constructor(tasks: number) {
    this.counts = new Uint16Array(tasks);
  }

  launched(task: number): void {
    this.counts[task] = (this.counts[task] as number) + 1;
  }

  succeeded(task: number): void {
    this.ended(task);
  }

  failed(task: number): void {
    this.ended(task);
  }

  /** Losing an executor changes no count. Only a copy that succeeded there had an output to lose. */
  lost(_task: number, copy: "running" | "succeeded" | "failed"): boolean {
    return copy === "succeeded";
  }

  isIdle(task: number): boolean {
    return this.counts[task] === 0;
  }

  private ended(task: number): void {
    this.counts[task] = (this.counts[task] as number) - 1;
  }
}

export function fixTaskCopies(variant: Variant): Variant {
  return {
    ...variant,
    scheduling: { ...variant.scheduling, taskCopies: (tasks) => new RunningCopies(tasks) },
  };
}
