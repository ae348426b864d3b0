import { checkRange } from "./errors.js";
import type { Task } from "./events.js";

/** The task set that a launch is from. */
export interface LaunchSource {
  readonly id: number;
  readonly stageId: number;
  readonly attempt: number;
}

/** Where an offer puts what it launches. */
export interface LaunchSink {
  launch(set: LaunchSource, copy: number, partition: number, executor: number, speculative: boolean): void;
}

function grown(column: Int32Array): Int32Array {
  const larger = new Int32Array(column.length * 2);
  larger.set(column);
  return larger;
}

/**
 * Tasks as rows of typed arrays, with no object for any. Offers fill a batch, and the same rows say which tasks succeeded.
 * Set `size` to 0 to use it again. The arrays are replaced when it grows.
 */
export class TaskBatch implements LaunchSink {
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

  launch(set: LaunchSource, copy: number, partition: number, executor: number, speculative: boolean): void {
    const row = this.add(set.id, copy);
    this.stage[row] = set.stageId;
    this.attempt[row] = set.attempt;
    this.partition[row] = partition;
    this.executor[row] = executor;
    this.speculative[row] = speculative ? 1 : 0;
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

  private grow(): void {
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
  highestExecutor = -1;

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

  /** Drops the rows, from that one on, that have no cores left. */
  dropUsed(from: number, anyLeft: boolean): void {
    const { size, executor, cores } = this;
    this.size = from;
    for (let row = from; anyLeft && row < size; row++) {
      if (cores[row] !== 0) this.add(executor[row] as number, cores[row] as number);
    }
  }

  private grow(): void {
    this.executor = grown(this.executor);
    this.cores = grown(this.cores);
  }
}
