import { grown } from "../shared/grown.js";
import { checkRange, InputError } from "./errors.js";
import type { Task } from "./events.js";

function fill(column: Int32Array, value: number, from: number, to: number): void {
  // The built-in costs as much as some thirty stores.
  if (to - from > 32) column.fill(value, from, to);
  else for (let row = from; row < to; row++) column[row] = value;
}

/**
 * Tasks as rows of typed arrays, with no object for any. Offers fill a batch, and the same rows say which tasks succeeded.
 * Set `size` to 0 to use it again. The arrays are replaced when it grows.
 */
export class TaskBatch {
  size = 0;
  /** With `copy`, identifies a launch. `succeed` reads these two and `checksum`. */
  taskSet: Int32Array;
  copy: Int32Array;
  stage: Int32Array;
  attempt: Int32Array;
  partition: Int32Array;
  /** As `Scheduler.executorNumber` gives it. */
  executor: Int32Array;
  /** 1 or 0. */
  speculative: Int32Array;
  /** Of a map task's output. A new row has 0. */
  checksum: Int32Array;
  /** Written by `succeed`: 1 if this run's output or result is now the one that counts. */
  accepted: Int32Array;

  constructor(capacity = 256) {
    const rows = checkRange("capacity", capacity, 1);
    this.taskSet = new Int32Array(rows);
    this.copy = new Int32Array(rows);
    this.stage = new Int32Array(rows);
    this.attempt = new Int32Array(rows);
    this.partition = new Int32Array(rows);
    this.executor = new Int32Array(rows);
    this.speculative = new Int32Array(rows);
    this.checksum = new Int32Array(rows);
    this.accepted = new Int32Array(rows);
  }

  /** Adds a row that holds just enough for `succeed`, and returns its number. */
  add(taskSet: number, copy: number, checksum = 0): number {
    const row = this.size++;
    if (row === this.copy.length) this.grow();
    this.taskSet[row] = taskSet;
    this.copy[row] = copy;
    this.checksum[row] = checksum;
    return row;
  }

  /** A launched row as `handle` takes it, for an end that is not a success. */
  task(row: number, executor: string): Task {
    return {
      stage: this.stage[row] as number,
      attempt: this.attempt[row] as number,
      partition: this.partition[row] as number,
      executor,
      taskSet: this.taskSet[row] as number,
      copy: this.copy[row] as number,
      speculative: this.speculative[row] === 1,
    };
  }

  /** @internal Fills in what the rows from `first` on have in common. */
  label(
    first: number,
    set: { id: number; stage: { id: number }; attempt: number },
    speculative = false,
  ): void {
    fill(this.taskSet, set.id, first, this.size);
    fill(this.stage, set.stage.id, first, this.size);
    fill(this.attempt, set.attempt, first, this.size);
    fill(this.speculative, speculative ? 1 : 0, first, this.size);
    fill(this.checksum, 0, first, this.size);
  }

  /** @internal */
  grow(): void {
    this.taskSet = grown(this.taskSet);
    this.copy = grown(this.copy);
    this.stage = grown(this.stage);
    this.attempt = grown(this.attempt);
    this.partition = grown(this.partition);
    this.executor = grown(this.executor);
    this.speculative = grown(this.speculative);
    this.checksum = grown(this.checksum);
    this.accepted = grown(this.accepted);
  }
}

/** Free cores by executor number. `Scheduler.offer` takes out those that it uses, so what is left is idle. */
export class OfferBatch {
  size = 0;
  executor: Int32Array = new Int32Array(256);
  cores: Int32Array = new Int32Array(256);
  private highestExecutor = -1;

  add(executor: number, cores: number): void {
    if ((executor | 0) !== executor || (cores | 0) !== cores || (executor | cores) < 0) {
      checkRange("an executor's number", executor, 0);
      checkRange("cores", cores, 0);
    }
    const row = this.size++;
    if (row === this.cores.length) this.grow();
    this.executor[row] = executor;
    this.cores[row] = cores;
    if (executor > this.highestExecutor) this.highestExecutor = executor;
  }

  /** @internal Refuses a row that names none of that many executors. It seldom has to look at the rows. */
  check(executors: number): void {
    if (this.highestExecutor < executors) return;
    this.highestExecutor = this.executor.subarray(0, this.size).reduce((a, b) => Math.max(a, b), -1);
    if (this.highestExecutor >= executors)
      throw new InputError(`no executor has the number ${this.highestExecutor}`);
  }

  /** Adds one core for each launched task, on its executor. */
  addFreedBy({ executor, size }: TaskBatch): void {
    while (this.size + size > this.cores.length) this.grow();
    this.executor.set(executor.subarray(0, size), this.size);
    this.cores.fill(1, this.size, this.size + size);
    this.size += size;
  }

  private grow(): void {
    this.executor = grown(this.executor);
    this.cores = grown(this.cores);
  }
}
