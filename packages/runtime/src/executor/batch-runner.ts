import { Worker } from "node:worker_threads";
import { finishWork } from "../leftovers/waits.js";
import { recordStart } from "../protocol/black-box.js";
import { entryPath } from "../protocol/entries.js";
import { type Batch, type BatchReport, WATCHDOG_FD } from "../protocol/messages.js";
import type { TaskRange } from "../protocol/task-ranges.js";
import { ValueWriter } from "../values/value-writer.js";
import type { ParamsGuard } from "./params-guard.js";
import type { Outcome, TaskRunner } from "./task-runner.js";

/** Results this large are sent at once, and the rest of the batch goes back to the driver. */
const REPORT_BYTES = 16 * 2 ** 20;

/** What an executor shares with its watchdog. Each array holds one task number. */
export interface Claims {
  readonly nextTask: Int32Array;
  readonly batchEnd: Int32Array;
  readonly fd: number;
}

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

export class BatchRunner {
  private readonly claims: Claims = { nextTask: sharedNumber(), batchEnd: sharedNumber(), fd: WATCHDOG_FD };
  private watchdog: Worker | undefined = undefined;
  /** The number of the next task to start. */
  private next = 0;

  constructor(
    private readonly runner: TaskRunner,
    readonly params: ParamsGuard,
  ) {}

  /** Stops at the first problem, so that the driver hears of it at once. */
  async run({ tasks, size, traced, locations }: Batch): Promise<BatchReport> {
    // A thread costs as much as a process, and only a task with others behind it needs one.
    if (size > 1) this.watchdog ??= this.startWatchdog();
    const startedAt = performance.now();
    for (const [stage, runs] of locations) this.runner.locations.set(stage, runs);
    const first = this.next;
    Atomics.store(this.claims.batchEnd, 0, first + size);
    const results = new ValueWriter();
    let problem: Outcome;
    let start = first;
    let settled = false;
    for (const range of tasks) {
      const end = start + range.count;
      while (!problem && this.next >= start && this.next < end && this.claim(results)) {
        if (traced) recordStart(this.next - 1);
        const outcome = this.runFrom(range, start, traced ? this.next : end, results);
        problem = outcome instanceof Promise ? await outcome : outcome;
        if (traced) settled = await finishWork(problem !== undefined);
      }
      start = end;
    }
    const succeeded = this.next - first - (problem ? 1 : 0);
    this.next = first + size;
    Atomics.store(this.claims.nextTask, 0, this.next);
    if (!traced) settled = await finishWork(problem !== undefined);
    return {
      type: "report",
      succeeded,
      results: results.finish(),
      problem,
      ms: performance.now() - startedAt,
      settled: this.params.verify() && settled,
    };
  }

  /** Runs the claimed task, and those up to `end`, until one fails or must be awaited. */
  private runFrom(
    range: TaskRange,
    start: number,
    end: number,
    results: ValueWriter,
  ): Outcome | Promise<Outcome> {
    for (;;) {
      const outcome = this.runner.run(range, this.next - 1 - start, results);
      if (outcome !== undefined || this.next === end || !this.claim(results)) return outcome;
    }
  }

  /** Fails if the watchdog has taken the rest of the batch back. */
  private claim(results: ValueWriter): boolean {
    const { next } = this;
    if (results.length >= REPORT_BYTES) return false;
    if (Atomics.compareExchange(this.claims.nextTask, 0, next, next + 1) !== next) return false;
    this.next++;
    return true;
  }

  private startWatchdog(): Worker {
    const worker = new Worker(entryPath("#executor-watchdog"), { workerData: this.claims, execArgv: [] });
    worker.unref();
    return worker;
  }
}
