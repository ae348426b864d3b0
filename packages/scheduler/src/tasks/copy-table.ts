import type { Launches } from "../seams/output-loss.js";
import type { CopyState } from "../seams/task-results.js";

const FLAG_BITS = 5;

/** The executor has answered for it, or is lost. The task set may not have handled that yet. */
export const REPORTED = 1;
export const SUCCEEDED = 2;
export const FAILED = 4;
/** Asked to stop because another copy succeeded. */
export const SUPERSEDED = 8;
export const SPECULATIVE = 16;

/** Every launch of one task set. A row is the task, then the executor with the flags. */
export class CopyTable implements Launches {
  size = 0;
  private rows: Int32Array;
  /** Most task sets launch each task once, so the links between its copies are made only when asked for. */
  private newestOfTask: Int32Array | undefined = undefined;
  private previous: number[] | undefined = undefined;

  constructor(private readonly tasks: number) {
    this.rows = new Int32Array(tasks * 2);
  }

  add(task: number, executor: number): number {
    const copy = this.size++;
    if (copy * 2 === this.rows.length) this.grow();
    this.rows[copy * 2] = task;
    this.rows[copy * 2 + 1] = executor << FLAG_BITS;
    return copy;
  }

  taskOf(copy: number): number {
    return this.rows[copy * 2] as number;
  }

  executorOf(copy: number): number {
    return (this.rows[copy * 2 + 1] as number) >> FLAG_BITS;
  }

  is(copy: number, flags: number): boolean {
    return ((this.rows[copy * 2 + 1] as number) & flags) !== 0;
  }

  flag(copy: number, flags: number): void {
    (this.rows[copy * 2 + 1] as number) |= flags;
  }

  isRunning(copy: number): boolean {
    return !this.is(copy, SUCCEEDED | FAILED);
  }

  stateOf(copy: number): CopyState {
    if (this.isRunning(copy)) return "running";
    return this.is(copy, SUCCEEDED) ? "succeeded" : "failed";
  }

  /** Newest first. */
  copiesOf(task: number): number[] {
    this.newestOfTask ??= new Int32Array(this.tasks).fill(-1);
    this.previous ??= [];
    const { newestOfTask, previous } = this;
    for (let copy = previous.length; copy < this.size; copy++) {
      previous.push(newestOfTask[this.taskOf(copy)] as number);
      newestOfTask[this.taskOf(copy)] = copy;
    }
    const copies: number[] = [];
    for (let copy = newestOfTask[task] as number; copy >= 0; copy = previous[copy] as number)
      copies.push(copy);
    return copies;
  }

  private grow(): void {
    const rows = new Int32Array((this.size + (this.size >> 1) + 4) * 2);
    rows.set(this.rows);
    this.rows = rows;
  }
}
