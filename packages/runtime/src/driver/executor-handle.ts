import { type Task, TaskBatch } from "@stagelab/scheduler";
import { type BatchReport, type ExecutorMessage, FINISH, type Locations } from "../protocol/messages.js";
import { unpackError } from "../protocol/packed-error.js";
import { rangesOf } from "../protocol/task-ranges.js";
import { type Death, ExecutorProcess, type ExecutorTemplate } from "./executor-process.js";
import type { MapLocations } from "./map-locations.js";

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
}

export type ExecutorEvent =
  | { readonly type: "ready" | "finished" }
  | { readonly type: "notLoaded"; readonly error: Error }
  | { readonly type: "tasksReturned"; readonly tasks: Task[] }
  | BatchReport
  | Loss;

/** The driver's end of one executor: its batch, and how large the next should be. */
export class ExecutorHandle {
  readonly process: ExecutorProcess;
  /** An offer fills it, and `launch` sends it. It is empty while the executor is idle. */
  readonly batch = new TaskBatch();
  state: "starting" | "idle" | "busy" | "finishing" | "finished" = "starting";
  /** How many tasks to offer for. */
  batchSize = 1;
  private readonly knownLocations = new Map<number, Locations>();
  private batchStart = 0;
  private batchEnd = 0;

  constructor(
    readonly id: string,
    template: ExecutorTemplate,
    private readonly emit: (event: ExecutorEvent) => void,
  ) {
    this.process = new ExecutorProcess(id, template, {
      message: (message) => this.receive(message),
      tookBack: (task) => {
        // A number from an earlier batch was overtaken by that batch's report.
        if (task >= this.batchStart)
          emit({ type: "tasksReturned", tasks: this.cutBatch(task - this.batchStart) });
      },
      died: (death) => this.died(death),
    });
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

  /** Takes the tasks from that row on out of the batch. */
  cutBatch(from: number): Task[] {
    const tasks: Task[] = [];
    for (let row = from; row < this.batch.size; row++) tasks.push(this.batch.task(row, this.id));
    this.batch.size -= tasks.length;
    return tasks;
  }

  finish(): void {
    this.state = "finishing";
    this.process.send(FINISH);
  }

  private receive(message: ExecutorMessage): void {
    if (message.type === "notLoaded") {
      this.emit({ type: "notLoaded", error: unpackError(message.error) });
      return;
    }
    this.state = message.type === "finished" ? "finished" : "idle";
    if (message.type === "report") {
      const { succeeded, ms } = message;
      const fits = Math.floor((succeeded * TARGET_BATCH_MS) / ms) || 1;
      this.batchSize = Math.max(1, Math.min(fits, BATCH_GROWTH * succeeded, MAX_BATCH));
    }
    this.emit(message);
  }

  private died(death: Death): void {
    // A replacement would end the same way.
    if (death.lastStarted < 0 && death.byItself) {
      this.emit({ type: "notLoaded", error: death.crash?.error ?? death.error });
      return;
    }
    const tasks = this.cutBatch(0);
    const running = tasks[death.lastStarted - this.batchStart];
    this.emit({ ...death, type: "lost", running, others: tasks.filter((task) => task !== running) });
  }
}
