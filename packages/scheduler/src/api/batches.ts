import { grown } from "../shared/grown.js";
import { checkRange, InputError } from "./errors.js";
import type { Task } from "./events.js";

interface Labels {
  readonly id: number;
  readonly stageId: number;
  readonly attempt: number;
}

/** A call of `fill` costs as much as about thirty stores, so a loop is faster for fewer rows. */
const FEWEST_ROWS_TO_FILL = 32;

/**
 * A list of tasks, stored as columns so that no task needs an object. `Scheduler.offer` adds a row for each launch, and
 * `Scheduler.succeed` takes the same rows back. Set `size` to 0 to reuse it. Growing replaces the arrays.
 */
export class TaskBatch {
  size = 0;
  /** `taskSet` and `copy` together identify a launch. `succeed` reads only these two columns and `checksum`. */
  taskSet: Int32Array;
  copy: Int32Array;
  stage: Int32Array;
  attempt: Int32Array;
  partition: Int32Array;
  /** The executor's number, from `Scheduler.executorNumber`. */
  executor: Int32Array;
  /** 1 for a speculative copy, otherwise 0. */
  speculative: Int32Array;
  /** The checksum of a map task's output. It is 0 until the driver sets it. */
  checksum: Int32Array;
  /** `succeed` writes 1 here if it registered the task's map output or accepted its result. */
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

  /** Adds a row with only the columns that `succeed` reads, and returns the row's index. */
  add(taskSet: number, copy: number, checksum = 0): number {
    const row = this.size++;
    if (row === this.copy.length) this.grow();
    this.taskSet[row] = taskSet;
    this.copy[row] = copy;
    this.checksum[row] = checksum;
    return row;
  }

  /** The row as a `Task`. Pass it to `Scheduler.handle` to report a failure or a kill. */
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

  /** @internal Fills in the task set, stage and attempt of every row from `first` on. */
  label(first: number, set: Labels, speculative = false): void {
    if (this.size - first >= FEWEST_ROWS_TO_FILL) this.fillLabels(first, set, speculative);
    else
      for (let row = first; row < this.size; row++) {
        this.taskSet[row] = set.id;
        this.stage[row] = set.stageId;
        this.attempt[row] = set.attempt;
        this.speculative[row] = speculative ? 1 : 0;
        this.checksum[row] = 0;
      }
  }

  private fillLabels(first: number, set: Labels, speculative: boolean): void {
    this.taskSet.fill(set.id, first, this.size);
    this.stage.fill(set.stageId, first, this.size);
    this.attempt.fill(set.attempt, first, this.size);
    this.speculative.fill(speculative ? 1 : 0, first, this.size);
    this.checksum.fill(0, first, this.size);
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

/** Free cores by executor number. `Scheduler.offer` removes the cores that it uses, and leaves the idle ones. */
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

  /** @internal Throws if a row names an unregistered executor. Valid rows pass without being scanned. */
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
