import { Worker } from "node:worker_threads";
import { recordStart } from "../protocol/black-box.js";
import { entryPath } from "../protocol/entries.js";
import {
  BATCH_END,
  type Batch,
  type BatchReport,
  NEXT_TASK,
  type TaskColumns,
} from "../protocol/messages.js";
import { ValueWriter } from "../values/value-writer.js";
import { writesUnderWay } from "./pending-writes.js";
import type { Outcome, TaskRunner } from "./task-runner.js";

/** Results this large are sent at once, and the rest of the batch goes back to the driver. */
const REPORT_BYTES = 16 * 2 ** 20;

export class BatchRunner {
  private readonly claims = new Int32Array(new SharedArrayBuffer(8));
  private watchdog: Worker | undefined = undefined;
  /** The number of the batch's first task. */
  private first = 0;
  /** The row of the task that is running. */
  private row = -1;

  constructor(private readonly runner: TaskRunner) {}

  /** Stops at the first problem, so that the driver hears of it at once. */
  async run({ tasks, traced, locations }: Batch): Promise<BatchReport> {
    const size = tasks.stage.length;
    // A thread costs as much as half a process, and only a task with others behind it needs one.
    if (size > 1) this.watchdog ??= this.startWatchdog();
    const startedAt = performance.now();
    for (const [stage, runs] of locations) this.runner.locations.set(stage, runs);
    const end = this.first + size;
    this.row = -1;
    Atomics.store(this.claims, BATCH_END, end);
    const results = new ValueWriter();
    let problem: Outcome;
    while (!problem && this.claimNext(size, results)) {
      if (traced) recordStart(this.first + this.row);
      const outcome = traced ? this.runner.run(tasks, this.row, results) : this.runOn(tasks, results);
      problem = outcome instanceof Promise ? await outcome : outcome;
      if (traced) await writesUnderWay();
    }
    Atomics.store(this.claims, NEXT_TASK, end);
    this.first = end;
    if (!traced) await writesUnderWay();
    const succeeded = problem ? this.row : this.row + 1;
    return {
      type: "report",
      succeeded,
      results: results.finish(),
      problem,
      ms: performance.now() - startedAt,
    };
  }

  /** Runs tasks until one fails or must be awaited. V8 optimises this loop sooner than one in an async function. */
  private runOn(tasks: TaskColumns, results: ValueWriter): Outcome | Promise<Outcome> {
    const size = tasks.stage.length;
    for (;;) {
      const outcome = this.runner.run(tasks, this.row, results);
      if (outcome !== undefined || !this.claimNext(size, results)) return outcome;
    }
  }

  /** A claim fails if the watchdog has taken the rest of the batch back. */
  private claimNext(size: number, results: ValueWriter): boolean {
    if (this.row + 1 === size || results.length >= REPORT_BYTES) return false;
    const task = this.first + this.row + 1;
    if (Atomics.compareExchange(this.claims, NEXT_TASK, task, task + 1) !== task) return false;
    this.row++;
    return true;
  }

  private startWatchdog(): Worker {
    const worker = new Worker(entryPath("#executor-watchdog"), { workerData: this.claims, execArgv: [] });
    worker.unref();
    return worker;
  }
}
