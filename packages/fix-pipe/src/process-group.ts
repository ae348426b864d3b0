import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { PipeOptions } from "@stagelab/scheduler";
import { PipeError, type PipeFailure } from "./pipe-error.js";

/**
 * Waits for this process to die, however it dies, and kills the group. No exit handler can do that after a
 * SIGKILL. It holds the child's stdin open meanwhile, so that the death does not look like the end of the input.
 */
const WATCHDOG = 'read _; kill -s KILL -- "-$1"';

function notStarted(command: readonly string[], cause: NodeJS.ErrnoException, cwd?: string): PipeError {
  let reason = cause.message;
  if (cwd !== undefined && !existsSync(cwd)) reason = `its working directory, ${cwd}, does not exist`;
  else if (cause.code === "ENOENT") reason = "command not found";
  else if (cause.code === "EACCES") reason = "permission denied";
  return new PipeError(command, { kind: "notStarted", reason }, "", { cause });
}

const exitOf = (child: ChildProcess): Promise<void> =>
  new Promise((resolve) => child.once("exit", () => resolve()));

/** A child and its descendants, which do not outlive this process. */
export class ProcessGroup {
  readonly exited: Promise<void>;
  private readonly watchdogExited: Promise<void>;
  /** Whether the one kill reached anything. Undefined until then. */
  private killed: boolean | undefined = undefined;

  private constructor(
    readonly child: ChildProcessWithoutNullStreams,
    private readonly watchdog: ChildProcess,
  ) {
    this.watchdogExited = exitOf(watchdog);
    this.exited = exitOf(child).then(() => {
      // After a success, descendants may still have output to give. The id of an empty group may be reused.
      if (this.failure || !this.signal(0)) this.kill();
    });
  }

  static async start(command: string, args: readonly string[], options: PipeOptions): Promise<ProcessGroup> {
    const { cwd, env } = options;
    const child = spawn(command, args, { cwd, env: env && { ...process.env, ...env }, detached: true });
    if (child.pid === undefined) throw notStarted([command, ...args], (await once(child, "error"))[0], cwd);
    const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "pipe-watchdog", String(child.pid)], {
      detached: true,
      env: {},
      stdio: ["pipe", "ignore", "ignore", child.stdin],
    });
    const group = new ProcessGroup(child, watchdog);
    if (watchdog.pid !== undefined) return group;
    group.signal("SIGKILL");
    throw notStarted(["/bin/sh"], (await once(watchdog, "error"))[0]);
  }

  get failure(): PipeFailure | undefined {
    const { exitCode, signalCode } = this.child;
    if (signalCode) return { kind: "signalled", signal: signalCode };
    return exitCode ? { kind: "exited", status: exitCode } : undefined;
  }

  /** Kills first and closes afterwards, so that the child never sees the end of its input. */
  async destroy(): Promise<void> {
    const killed = this.kill();
    for (const stream of this.child.stdio) stream?.destroy();
    await Promise.all([killed && this.exited, this.watchdogExited]);
  }

  private kill(): boolean {
    this.killed ??= this.signal("SIGKILL");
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
