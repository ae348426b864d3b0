import type { TaskBatch } from "../api/batches.js";
import type { Launches } from "../seams/output-loss.js";
import type { CopyState } from "../seams/task-results.js";
import { grown } from "../shared/grown.js";

const FLAG_BITS = 5;

/** The driver has reported the copy's end, or its executor is lost. The report may still be in the results queue. */
export const REPORTED = 1;
export const SUCCEEDED = 2;
export const FAILED = 4;
/** The copy was asked to stop because another copy of its task succeeded. */
export const SUPERSEDED = 8;
export const SPECULATIVE = 16;

/**
 * The copies that one task set has launched, numbered from 0. A copy is one launch of a task: Spark's `TaskInfo`. Each
 * has two cells in `rows`: its task's index, and its executor's number shifted left over the flags above.
 */
export class CopyTable implements Launches {
  size = 0;
  private reported = 0;
  private rows: Int32Array;
  /** These two link each task's copies, newest first. Most tasks launch once, so `copiesOf` builds them on demand. */
  private newestOfTask: Int32Array | undefined = undefined;
  private previous: number[] | undefined = undefined;

  constructor(private readonly tasks: number) {
    this.rows = new Int32Array(tasks * 2);
  }

  /** Adds a copy for each row from `first` on, and writes its number to `copy`. `partition` must hold task indexes. */
  addAll(
    { partition: tasks, executor, copy: numbers, size }: TaskBatch,
    first: number,
    speculative: boolean,
  ): void {
    let copy = this.size;
    this.size += size - first;
    if (this.size * 2 > this.rows.length) this.rows = grown(this.rows, 3 * this.size + 8);
    const { rows } = this;
    const flags = speculative ? SPECULATIVE : 0;
    for (let row = first; row < size; row++, copy++) {
      rows[copy * 2] = tasks[row] as number;
      rows[copy * 2 + 1] = ((executor[row] as number) << FLAG_BITS) | flags;
      numbers[row] = copy;
    }
  }

  get unreported(): number {
    return this.size - this.reported;
  }

  /** Sets `REPORTED`. Returns false if the copy was reported before, or does not exist. */
  report(copy: number): boolean {
    const { rows } = this;
    const cell = rows[copy * 2 + 1] as number;
    if (copy >>> 0 >= this.size || (cell & REPORTED) !== 0) return false;
    rows[copy * 2 + 1] = cell | REPORTED;
    this.reported++;
    return true;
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
    const cell = this.rows[copy * 2 + 1] as number;
    if ((cell & (SUCCEEDED | FAILED)) === 0) return "running";
    return (cell & SUCCEEDED) === 0 ? "failed" : "succeeded";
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
}
