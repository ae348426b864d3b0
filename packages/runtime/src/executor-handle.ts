import { type ChildProcess, fork } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { Task } from "@stagelab/scheduler";
import { createBlackBox, recoverBlackBox } from "./black-box.js";
import { scratchError } from "./job-error.js";
import { unpackError } from "./packed-error.js";
import {
  type Batch,
  type BatchReport,
  type ExecutorMessage,
  HEARTBEAT_FD,
  type Locations,
  type Setup,
} from "./protocol.js";
import type { Scratch } from "./scratch.js";
import { executorDirectory } from "./shuffle-file.js";

const BEATS_PER_TIMEOUT = 5;
/** Long enough to hide the round trip, and well short of the heartbeat thread's tick. */
const TARGET_BATCH_MS = 8;
const MAX_BATCH = 4096;
const BATCH_GROWTH = 4;

export type ExecutorEvent =
  | { readonly type: "ready" }
  | { readonly type: "notLoaded"; readonly error: Error }
  | { readonly type: "batchEnded"; readonly tasks: Task[]; readonly report: BatchReport }
  | { readonly type: "tasksReturned"; readonly tasks: Task[] }
  | {
      readonly type: "lost";
      readonly error: Error;
      readonly running: Task | undefined;
      readonly others: Task[];
    };

/** The driver's end of one executor process. */
export class ExecutorHandle {
  readonly id: string;
  readonly directory: string;
  readonly exited: Promise<void>;
  state: "starting" | "idle" | "busy" = "starting";
  /** How many tasks to offer for. */
  batchSize = 1;
  private readonly child: ChildProcess;
  private readonly knownLocations = new Map<number, Locations>();
  private batch: Task[] = [];
  private batchStart = 0;
  private batchEnd = 0;
  private missedBeats = 0;
  private killedFor: string | undefined = undefined;

  constructor(
    setup: Setup,
    private readonly scratch: Scratch,
    heartbeatTimeoutMs: number,
    private readonly emit: (event: ExecutorEvent) => void,
  ) {
    this.id = setup.executor;
    this.directory = executorDirectory(scratch.directory, this.id);
    const blackBox = this.createFiles();
    const intervalMs = heartbeatTimeoutMs / BEATS_PER_TIMEOUT;
    const child = fork(createRequire(import.meta.url).resolve("#executor-main"), [String(intervalMs)], {
      detached: true,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc", "pipe", blackBox],
    });
    this.child = child;
    // Beats are counted, not timed, so that a driver that has been stalled does not blame its executors.
    const watch = setInterval(() => {
      if (++this.missedBeats > BEATS_PER_TIMEOUT) this.kill(`was silent for ${heartbeatTimeoutMs} ms`);
    }, intervalMs);
    const ending = new Promise<string>((resolve) => {
      child.on("exit", (code, signal) =>
        resolve(signal ? `was killed by ${signal}` : `exited with status ${code}`),
      );
      // Any other error is a message to a dying process, whose exit follows.
      child.on("error", (error) => child.pid === undefined && resolve(`could not start: ${error.message}`));
    });
    this.exited = ending.then((how) => {
      clearInterval(watch);
      this.died(blackBox, this.killedFor ?? how);
    });
    if (child.pid === undefined) return;

    scratch.adopt(child.pid);
    child.on("message", (message: ExecutorMessage) => this.receive(message));
    createInterface(child.stdio[HEARTBEAT_FD] as Readable)
      .on("line", (line) => this.heard(line))
      .on("error", () => {});
    child.send(setup);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  launch(tasks: Task[], inputsOf: (stage: number) => Iterable<[number, Locations]>): void {
    const batch: Batch = { tasks: new Int32Array(3 * tasks.length), locations: new Map() };
    let at = 0;
    let lastStage = -1;
    for (const { stage, attempt, partition } of tasks) {
      batch.tasks[at++] = stage;
      batch.tasks[at++] = attempt;
      batch.tasks[at++] = partition;
      if (stage === lastStage) continue;
      lastStage = stage;
      for (const [mapStage, holders] of inputsOf(stage)) {
        if (this.knownLocations.get(mapStage) !== holders) batch.locations.set(mapStage, holders);
        this.knownLocations.set(mapStage, holders);
      }
    }
    this.state = "busy";
    this.batch = tasks;
    this.batchStart = this.batchEnd;
    this.batchEnd += tasks.length;
    this.child.send(batch);
  }

  kill(reason?: string): void {
    this.killedFor ??= reason;
    if (this.pid !== undefined) this.scratch.kill(this.pid);
  }

  private createFiles(): number {
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 });
      return createBlackBox(`${this.directory}/black-box`);
    } catch (error) {
      throw scratchError(this.scratch.directory, error as Error);
    }
  }

  private receive(message: ExecutorMessage): void {
    this.missedBeats = 0;
    if (message.type === "notLoaded") this.emit({ type: "notLoaded", error: unpackError(message.error) });
    else if (message.type === "ready") {
      this.state = "idle";
      this.emit(message);
    } else if (message.type === "report") {
      const { succeeded, ms } = message;
      const fits = Math.floor((succeeded * TARGET_BATCH_MS) / ms) || 1;
      this.batchSize = Math.max(1, Math.min(fits, BATCH_GROWTH * succeeded, MAX_BATCH));
      this.state = "idle";
      this.emit({ type: "batchEnded", tasks: this.batch.splice(0), report: message });
    }
  }

  private heard(line: string): void {
    this.missedBeats = 0;
    // A number from an earlier batch was overtaken by that batch's report.
    if (line === "" || Number(line) < this.batchStart) return;
    this.emit({ type: "tasksReturned", tasks: this.batch.splice(Number(line) - this.batchStart) });
  }

  private died(blackBox: number, how: string): void {
    this.kill();
    this.child.stdio?.[HEARTBEAT_FD]?.destroy();
    const { lastStarted, crash } = recoverBlackBox(blackBox);
    const error = crash
      ? new Error(`executor ${this.id} crashed: ${crash.message}`, { cause: crash })
      : new Error(`executor ${this.id} ${how}`);
    // A replacement would end the same way.
    if (lastStarted < 0 && this.pid !== undefined && this.child.exitCode !== null) {
      this.emit({ type: "notLoaded", error: crash ?? error });
      return;
    }
    const running = this.batch[lastStarted - this.batchStart];
    this.emit({ type: "lost", error, running, others: this.batch.filter((task) => task !== running) });
  }
}
