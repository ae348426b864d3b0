import TinyQueue from "tinyqueue";
import type { Location } from "../api/events.js";
import type { SpeculatableTasks, SpeculationPort } from "../seams/speculation.js";
import type { TaskCopies } from "../seams/task-results.js";
import type { Context } from "../shared/context.js";
import { type CopyTable, REPORTED } from "./copy-table.js";
import type { PendingTasks } from "./pending-tasks.js";

/** `spark.speculation.interval` and `spark.speculation.minTaskRuntime`. */
export const SPECULATION_INTERVAL_MS = 100;
const MIN_RUNTIME_MS = 100;

/** The upper median of a growing list, as Spark's `PercentileHeap` gives it. */
class RunningMedian {
  private readonly lower = new TinyQueue<number>([], (a, b) => b - a);
  private readonly upper = new TinyQueue<number>([], (a, b) => a - b);

  get size(): number {
    return this.lower.length + this.upper.length;
  }

  get value(): number {
    return this.upper.peek() as number;
  }

  add(value: number): void {
    const [from, to] = this.size % 2 === 0 ? [this.lower, this.upper] : [this.upper, this.lower];
    from.push(value);
    to.push(from.pop() as number);
  }
}

/** Finds the tasks of one task set that have run far longer than its finished ones did. */
export class Speculation implements SpeculationPort {
  readonly queue: SpeculatableTasks;
  private readonly launchTimes: number[] = [];
  private readonly durations = new RunningMedian();
  /** The running copies in launch order. Copies that have ended are removed at the next check. */
  private running: number[] = [];

  constructor(
    private readonly context: Context,
    private readonly copies: CopyTable,
    private readonly counts: TaskCopies,
    private readonly pending: PendingTasks,
    private readonly finished: Uint8Array,
  ) {
    this.queue = context.policy.speculatableTasks(this);
  }

  launched(copy: number): void {
    this.launchTimes[copy] = this.context.clock.now;
    this.running.push(copy);
    this.context.clock.armOnce("speculation", SPECULATION_INTERVAL_MS);
  }

  succeeded(copy: number): void {
    this.durations.add(this.age(copy));
  }

  /** `TaskSetManager.checkSpeculatableTasks`. Returns the tasks that it queued. */
  queueStragglers(): number[] {
    const { copies, durations, queue } = this;
    const { settings, policy } = this.context;
    const tasks = this.finished.length;
    const quantile = settings.speculationQuantile ?? policy.speculationDefaults.quantile;
    if (tasks === 1 || durations.size < Math.max(Math.floor(quantile * tasks), 1)) return [];
    const multiplier = settings.speculationMultiplier ?? policy.speculationDefaults.multiplier;
    const threshold = Math.max(multiplier * durations.value, MIN_RUNTIME_MS);
    this.running = this.running.filter((copy) => !copies.is(copy, REPORTED));
    const found: number[] = [];
    for (const copy of this.running) {
      const task = copies.taskOf(copy);
      if (this.age(copy) <= threshold) break;
      if (this.isFinished(task) || queue.has(task) || this.copiesRunning(task) !== 1) continue;
      queue.add(task);
      found.push(task);
    }
    return found;
  }

  preferredLocations(task: number): readonly Location[] {
    return this.pending.locationsOf(task) ?? [];
  }

  rackOf(host: string): string | undefined {
    return this.context.settings.racks.get(host);
  }

  isFinished(task: number): boolean {
    return this.finished[task] === 1;
  }

  copiesRunning(task: number): number {
    const { copies } = this;
    return this.counts.count?.(task) ?? copies.copiesOf(task).filter((copy) => copies.isRunning(copy)).length;
  }

  hasAttemptOnHost(task: number, host: string): boolean {
    const { copies, context } = this;
    return copies.copiesOf(task).some((copy) => context.executors.at(copies.executorOf(copy)).host === host);
  }

  private age(copy: number): number {
    return this.context.clock.now - (this.launchTimes[copy] as number);
  }
}
