import { type Task, TaskBatch } from "@stagelab/scheduler";
import {
  type BatchReport,
  type ExecutorMessage,
  FINISH,
  type Locations,
  type TaskProblem,
} from "../protocol/messages.js";
import { unpackError } from "../protocol/packed-error.js";
import { rangesOf } from "../protocol/task-ranges.js";
import { type Death, ExecutorProcess, type ExecutorTemplate } from "./executor-process.js";
import type { MapLocations } from "./map-locations.js";
import type { PartitionLocks } from "./partition-locks.js";

/** Long enough to hide the round trip, and well short of the watchdog's tick. */
const TARGET_BATCH_MS = 8;
const MAX_BATCH = 16_384;
const BATCH_GROWTH = 8;
/** Tracing costs microseconds a task, which is nothing to tasks that come in batches this small. */
const MAX_TRACED_BATCH = 16;

export interface Loss extends Death {
  readonly type: "lost";
  /** Unknown if the batch was not traced. */
  readonly running: Task | undefined;
  readonly others: Task[];
  /** These had returned, but what they started may not have finished. */
  readonly unsettled: Task[];
}

export interface Successes {
  readonly batch: TaskBatch;
  readonly results: Buffer;
}

export interface TasksEnded {
  readonly type: "tasksEnded";
  readonly succeeded: readonly Successes[];
  readonly neverStarted: Task[];
  readonly failed?: { readonly task: Task; readonly problem: TaskProblem } | undefined;
}

export type ExecutorEvent =
  | { readonly type: "ready" | "finished" }
  | { readonly type: "notLoaded" | "paramsChanged"; readonly error: Error }
  | TasksEnded
  | Loss;

/** The driver's end of one executor: its batch, and how large the next should be. */
export class ExecutorHandle {
  readonly process: ExecutorProcess;
  /** An offer fills it, and `launch` sends it. It is empty while the executor is idle. */
  batch = new TaskBatch();
  /** It is `settling` after a task has failed, until what that task started has ended and a retry is safe. */
  state: "starting" | "idle" | "busy" | "settling" | "finishing" | "finished" = "starting";
  /** How many tasks to offer for. */
  batchSize = 1;
  private readonly knownLocations = new Map<number, Locations>();
  /** Tasks that have returned and left work unfinished. They run again if the executor is lost before it settles. */
  private readonly unsettled: Successes[] = [];
  private readonly failed: Task[] = [];
  private batchStart = 0;
  private batchEnd = 0;

  constructor(
    readonly id: string,
    template: ExecutorTemplate,
    private readonly locks: PartitionLocks,
    private readonly emit: (event: ExecutorEvent) => void,
  ) {
    this.process = new ExecutorProcess(id, template, {
      message: (message) => this.receive(message),
      tookBack: (task) => {
        // A number from an earlier batch was overtaken by that batch's report.
        if (task < this.batchStart) return;
        const neverStarted = this.cutBatch(task - this.batchStart);
        locks.unlock(neverStarted);
        emit({ type: "tasksEnded", succeeded: [], neverStarted });
      },
      died: (death) => this.died(death),
    });
  }

  get hasWork(): boolean {
    return this.state === "busy" || this.unsettled.length > 0;
  }

  launch(outputs: MapLocations, hasSuspect: boolean): void {
    const { size } = this.batch;
    const tasks = rangesOf(this.batch);
    const locations = new Map<number, Locations>();
    for (const stage of new Set(tasks.map((range) => range.stage))) {
      for (const [mapStage, runs] of outputs.inputsOf(stage)) {
        if (this.knownLocations.get(mapStage) !== runs) locations.set(mapStage, runs);
        this.knownLocations.set(mapStage, runs);
      }
    }
    this.state = "busy";
    this.batchStart = this.batchEnd;
    this.batchEnd += size;
    this.process.send({ tasks, size, traced: hasSuspect || size <= MAX_TRACED_BATCH, locations });
  }

  finish(): void {
    this.state = "finishing";
    this.process.send(FINISH);
  }

  /** Takes the tasks from that row on out of the batch. */
  private cutBatch(from: number, batch = this.batch): Task[] {
    const tasks: Task[] = [];
    for (let row = from; row < batch.size; row++) tasks.push(batch.task(row, this.id));
    batch.size -= tasks.length;
    return tasks;
  }

  private receive(message: ExecutorMessage): void {
    if (message.type === "report") this.batchEnded(message);
    else if ("error" in message) this.emit({ type: message.type, error: unpackError(message.error) });
    else if (message.type === "settled") {
      if (this.state === "settling") this.state = "idle";
      this.emit({ type: "tasksEnded", succeeded: this.settle(), neverStarted: [] });
    } else {
      this.state = message.type === "ready" ? "idle" : "finished";
      this.emit({ type: message.type });
    }
  }

  private batchEnded({ succeeded, results, problem, ms, settled }: BatchReport): void {
    const fits = Math.floor((succeeded * TARGET_BATCH_MS) / ms) || 1;
    this.batchSize = Math.max(1, Math.min(fits, BATCH_GROWTH * succeeded, MAX_BATCH));
    this.state = problem && !settled ? "settling" : "idle";
    const neverStarted = this.cutBatch(succeeded);
    const failed = problem && { task: neverStarted.shift() as Task, problem };
    if (failed) this.failed.push(failed.task);
    this.locks.unlock(neverStarted);
    this.unsettled.push({ batch: this.batch, results });
    if (!settled) this.batch = new TaskBatch(1);
    this.emit({ type: "tasksEnded", succeeded: settled ? this.settle() : [], neverStarted, failed });
  }

  private settle(): Successes[] {
    for (const { batch } of this.unsettled) this.locks.unlockBatch(batch);
    this.locks.unlock(this.failed.splice(0));
    return this.unsettled.splice(0);
  }

  private died(death: Death): void {
    // A replacement would end the same way.
    if (death.lastStarted < 0 && death.byItself) {
      this.emit({ type: "notLoaded", error: death.crash?.error ?? death.error });
      return;
    }
    const unsettled = this.settle().flatMap(({ batch }) => this.cutBatch(0, batch));
    const tasks = this.cutBatch(0);
    this.locks.unlock(tasks);
    const running = tasks[death.lastStarted - this.batchStart];
    this.emit({
      ...death,
      type: "lost",
      running,
      others: tasks.filter((task) => task !== running),
      unsettled,
    });
  }
}
