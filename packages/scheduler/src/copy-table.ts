import { ExecutorIndex } from "./executor-index.js";
import type { CopyState } from "./seams.js";

export const NONE = -1;

// The columns of a row. The link holds a row's number plus one, so that zero means none.
const TASK = 0;
const EXECUTOR_AND_FLAGS = 1;
const PREVIOUS_OF_TASK = 2;
const COLUMNS = 3;
const FLAG_BITS = 4;

/** The executor has answered for it, or is lost. The task set may not have handled that yet. */
export const REPORTED = 1;
export const SUCCEEDED = 2;
export const FAILED = 4;
/** Asked to stop because another copy succeeded. */
export const SUPERSEDED = 8;

/** Every launch of one task set, which can be found by task and by executor. */
export class CopyTable {
  size = 0;
  /** Whether any task has been launched twice. */
  hasRelaunch = false;
  private rows: Int32Array;
  private readonly lastOfTask: Int32Array;
  private byExecutor: ExecutorIndex | undefined = undefined;

  constructor(tasks: number) {
    this.rows = new Int32Array(tasks * COLUMNS);
    this.lastOfTask = new Int32Array(tasks);
  }

  add(task: number, executor: number): number {
    const copy = this.size++;
    const at = copy * COLUMNS;
    if (at === this.rows.length) this.grow();
    const { rows } = this;
    const previous = this.lastOfTask[task] as number;
    if (previous !== 0) {
      rows[at + PREVIOUS_OF_TASK] = previous;
      this.hasRelaunch = true;
    }
    rows[at + TASK] = task;
    rows[at + EXECUTOR_AND_FLAGS] = executor << FLAG_BITS;
    this.lastOfTask[task] = copy + 1;
    this.byExecutor?.add(executor, copy);
    return copy;
  }

  taskOf(copy: number): number {
    return this.cell(copy, TASK);
  }

  executorOf(copy: number): number {
    return this.cell(copy, EXECUTOR_AND_FLAGS) >> FLAG_BITS;
  }

  is(copy: number, flags: number): boolean {
    return (this.cell(copy, EXECUTOR_AND_FLAGS) & flags) !== 0;
  }

  flag(copy: number, flags: number): void {
    this.rows[copy * COLUMNS + EXECUTOR_AND_FLAGS] = this.cell(copy, EXECUTOR_AND_FLAGS) | flags;
  }

  isRunning(copy: number): boolean {
    return !this.is(copy, SUCCEEDED | FAILED);
  }

  stateOf(copy: number): CopyState {
    if (this.is(copy, SUCCEEDED)) return "succeeded";
    return this.is(copy, FAILED) ? "failed" : "running";
  }

  newestOf(task: number): number {
    return (this.lastOfTask[task] as number) - 1;
  }

  /** The copy of the same task that launched before this one. */
  before(copy: number): number {
    return this.cell(copy, PREVIOUS_OF_TASK) - 1;
  }

  /** In launch order. */
  onExecutor(executor: number): number[] {
    if (!this.byExecutor) {
      this.byExecutor = new ExecutorIndex();
      for (let copy = 0; copy < this.size; copy++) this.byExecutor.add(this.executorOf(copy), copy);
    }
    return this.byExecutor.on(executor);
  }

  private grow(): void {
    const rows = new Int32Array((this.size + (this.size >> 1) + 4) * COLUMNS);
    rows.set(this.rows);
    this.rows = rows;
  }

  private cell(copy: number, column: number): number {
    return this.rows[copy * COLUMNS + column] as number;
  }
}
