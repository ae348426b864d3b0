import { type ChildProcess, execFile, fork } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { scratchError } from "../api/job-error.js";
import { type Crash, createBlackBox, recoverBlackBox } from "../protocol/black-box.js";
import {
  type Batch,
  type ExecutorMessage,
  FATAL_REPORT,
  type FINISH,
  type Setup,
  STOP,
  WATCHDOG_FD,
} from "../protocol/messages.js";
import { executorDirectory } from "../shuffle/shuffle-file.js";
import type { Scratch } from "./scratch.js";

const CHECKS_PER_TIMEOUT = 5;
/** A task that never yields keeps its executor from hearing that the job has failed. */
const STOP_GRACE_MS = 2000;

export interface Launch {
  readonly entry: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** What all the executors of a job have in common. */
export interface ExecutorTemplate extends Launch {
  readonly setup: Omit<Setup, "executor">;
  readonly scratch: Scratch;
  readonly heartbeatTimeoutMs: number;
}

export interface Death {
  readonly error: Error;
  readonly crash: Crash | undefined;
  readonly outOfMemory: boolean;
  /** It exited, and was not killed. */
  readonly byItself: boolean;
  /** The number of the last traced task to start, or -1. */
  readonly lastStarted: number;
}

interface Listener {
  message(message: ExecutorMessage): void;
  /** The watchdog has taken back the tasks of a batch from this number on. */
  tookBack(task: number): void;
  died(death: Death): void;
}

/** Asks the system, since a busy executor could not answer. A slim Linux image has no `ps`. */
async function isStopped(pid: number): Promise<boolean> {
  const state =
    process.platform === "linux"
      ? (await readFile(`/proc/${pid}/stat`, "latin1")).replace(/^.*\) /s, "")
      : (await promisify(execFile)("ps", ["-o", "stat=", "-p", String(pid)])).stdout;
  return /^\s*t/i.test(state);
}

function ranOutOfMemory(directory: string): boolean {
  try {
    return /out of memory/i.test(
      JSON.parse(readFileSync(`${directory}/${FATAL_REPORT}`, "utf8")).header.event,
    );
  } catch {
    return false;
  }
}

/** One child process: its start, its channels, and the cause of its death. */
export class ExecutorProcess {
  readonly directory: string;
  readonly exited: Promise<void>;
  private readonly child: ChildProcess;
  private readonly scratch: Scratch;
  /** Counted, not timed, so that a driver that has been stalled does not blame its executors. */
  private checksStopped = 0;
  private killedFor: string | undefined = undefined;

  constructor(
    private readonly id: string,
    { entry, cwd, env, setup, scratch, heartbeatTimeoutMs }: ExecutorTemplate,
    listener: Listener,
  ) {
    this.scratch = scratch;
    this.directory = executorDirectory(scratch.directory, id);
    const blackBox = this.createFiles();
    const child = fork(entry, {
      cwd,
      env,
      detached: true,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc", "pipe", blackBox],
    });
    this.child = child;
    const watch = setInterval(() => this.check(heartbeatTimeoutMs), heartbeatTimeoutMs / CHECKS_PER_TIMEOUT);
    const ending = new Promise<string>((resolve) => {
      child.on("exit", (code, signal) =>
        resolve(signal ? `was killed by ${signal}` : `exited with status ${code}`),
      );
      // Any other error is a message to a dying process, whose exit follows.
      child.on("error", (error) => child.pid === undefined && resolve(`could not start: ${error.message}`));
    });
    this.exited = ending.then((how) => {
      clearInterval(watch);
      this.kill();
      child.stdio?.[WATCHDOG_FD]?.destroy();
      listener.died(this.describeDeath(blackBox, how));
    });
    if (child.pid === undefined) return;

    scratch.adopt(child.pid);
    child.on("message", (message: ExecutorMessage) => listener.message(message));
    createInterface(child.stdio[WATCHDOG_FD] as Readable)
      .on("line", (line) => listener.tookBack(Number(line)))
      .on("error", () => {});
    this.send({ ...setup, executor: id });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  send(message: Setup | Batch | typeof FINISH): void {
    this.child.send(message);
  }

  /** Lets the executor run its exit handlers, and waits for its death. */
  async stop(): Promise<void> {
    if (this.child.connected) this.child.send(STOP);
    const grace = setTimeout(() => this.kill(), STOP_GRACE_MS);
    await this.exited;
    clearTimeout(grace);
  }

  kill(reason?: string): void {
    this.killedFor ??= reason;
    if (this.pid !== undefined) this.scratch.kill(this.pid);
  }

  private async check(timeoutMs: number): Promise<void> {
    // If it cannot be asked about, it has gone, and its exit follows.
    const stopped = await isStopped(this.pid as number).catch(() => false);
    this.checksStopped = stopped ? this.checksStopped + 1 : 0;
    if (this.checksStopped > CHECKS_PER_TIMEOUT) this.kill(`was stopped, and silent for ${timeoutMs} ms`);
  }

  private createFiles(): number {
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 });
      return createBlackBox(`${this.directory}/black-box`);
    } catch (error) {
      throw scratchError(this.scratch.directory, error as Error);
    }
  }

  private describeDeath(blackBox: number, ending: string): Death {
    const { lastStarted, crash } = recoverBlackBox(blackBox);
    const outOfMemory = ranOutOfMemory(this.directory);
    let how = this.killedFor ?? ending;
    if (crash) how = `crashed: ${crash.error.message}`;
    else if (outOfMemory)
      how = "ran out of memory; use more partitions, or raise NODE_OPTIONS=--max-old-space-size";
    else if (!this.killedFor && this.child.signalCode === "SIGKILL")
      how += ", as when the machine runs out of memory";
    const error = new Error(`executor ${this.id} ${how}`, crash && { cause: crash.error });
    const byItself = outOfMemory || (this.pid !== undefined && this.child.exitCode !== null);
    return { error, crash, outOfMemory, byItself, lastStarted };
  }
}
