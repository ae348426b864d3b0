import { ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import type { PipeOptions } from "@stagelab/scheduler";
import { PipeError, type PipeFailure } from "./pipe-error.js";

/**
 * Waits for this process to die, however it dies, and kills the group. No exit handler can do that after a
 * SIGKILL. It holds the child's stdin open meanwhile, so that the death does not look like the end of the input.
 */
const WATCHDOG = 'read _; kill -s KILL -- "-$1"';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "command not found",
  ENOTDIR: "command not found",
  EACCES: "permission denied",
  E2BIG: "its arguments and environment are too long",
  ENAMETOOLONG: "its name is too long",
  EMFILE: "this process has too many open files",
};

/** The system gives the same errors for a bad directory as for a bad command. */
function problemWithDirectory(cwd: string): string | undefined {
  try {
    if (!statSync(cwd).isDirectory()) return "is not a directory";
    accessSync(cwd, constants.X_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES" ? "may not be entered" : "does not exist";
  }
}

/** Node throws some failures to start, and emits the others. */
async function notStarted(command: readonly string[], failure: unknown, cwd?: string): Promise<PipeError> {
  const cause: NodeJS.ErrnoException =
    failure instanceof ChildProcess ? (await once(failure, "error"))[0] : failure;
  const problem = cwd && problemWithDirectory(cwd);
  const reason = problem
    ? `its working directory, ${cwd}, ${problem}`
    : (REASONS[cause.code ?? ""] ?? cause.message);
  return new PipeError(command, { kind: "notStarted", reason }, "", { cause });
}

function trySpawn(command: string, args: readonly string[], options: SpawnOptions): unknown {
  try {
    return spawn(command, args, { ...options, detached: true });
  } catch (error) {
    return error;
  }
}

const hasStarted = (child: unknown): child is ChildProcess =>
  child instanceof ChildProcess && child.pid !== undefined;

const exitOf = (child: ChildProcess): Promise<void> =>
  new Promise((resolve) => child.once("exit", () => resolve()));

/** A child and its descendants. Until they succeed, they do not outlive this process. */
export class ProcessGroup {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly exited: Promise<void>;
  private readonly watchdogExited: Promise<void>;
  /** Whether the one kill reached anything. Undefined until then. */
  private killed: boolean | undefined = undefined;

  private constructor(
    private readonly child: ChildProcess,
    private readonly watchdog: ChildProcess,
    private readonly successCodes: readonly number[],
  ) {
    this.stdin = child.stdin as Writable;
    this.stdout = child.stdout as Readable;
    this.stderr = child.stderr as Readable;
    // Node would close it when the child exits, though a descendant may still be reading.
    child.stdin = null;
    this.watchdogExited = exitOf(watchdog);
    // It ends only when it is told to, so it is no reason for this process to go on.
    watchdog.unref();
    this.exited = exitOf(child).then(() => {
      // After a success, descendants may still be at work. The id of an empty group may be reused.
      if (this.failure || !this.signal(0)) this.kill();
    });
  }

  static async start(command: string, args: readonly string[], options: PipeOptions): Promise<ProcessGroup> {
    const { cwd, env, successCodes = [0] } = options;
    const child = trySpawn(command, args, { cwd, env: env && { ...process.env, ...env } });
    if (!hasStarted(child)) throw await notStarted([command, ...args], child, cwd);
    const watchdog = trySpawn("/bin/sh", ["-c", WATCHDOG, "pipe-watchdog", String(child.pid)], {
      env: {},
      stdio: ["pipe", "ignore", "ignore", child.stdin],
    });
    if (hasStarted(watchdog)) return new ProcessGroup(child, watchdog, successCodes);
    process.kill(-(child.pid as number), "SIGKILL");
    throw await notStarted(["/bin/sh"], watchdog);
  }

  get failure(): PipeFailure | undefined {
    const { exitCode, signalCode } = this.child;
    if (signalCode) return { kind: "signalled", signal: signalCode };
    return exitCode === null || this.successCodes.includes(exitCode)
      ? undefined
      : { kind: "exited", status: exitCode };
  }

  /** From now on nothing is killed: as in a shell, what a successful command leaves running runs on. */
  release(): void {
    this.killed ??= false;
  }

  /** Kills first and closes afterwards, so that the child never sees the end of its input. */
  async destroy(): Promise<void> {
    const killed = this.kill();
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
    await Promise.all([killed && this.exited, this.watchdogExited]);
  }

  private kill(): boolean {
    this.killed ??= this.signal("SIGKILL");
    this.watchdog.ref();
    this.watchdog.kill("SIGKILL");
    return this.killed;
  }

  /** Returns whether the group had a member that could be signalled. */
  private signal(signal: "SIGKILL" | 0): boolean {
    try {
      return process.kill(-(this.child.pid as number), signal);
    } catch {
      return false;
    }
  }
}
