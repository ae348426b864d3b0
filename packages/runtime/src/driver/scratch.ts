import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { scratchError } from "../api/job-error.js";

/** Keeps the last list of process groups that it is sent. Its input ends when the driver dies, even of SIGKILL. */
const REAPER = 'while read -r line; do list=$line; done; kill -s KILL -- $list; rm -rf -- "$1"';
const WHOLE_TREE = { recursive: true, force: true, maxRetries: 3 };

function killGroup(pid: number): void {
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // Every member is dead already.
  }
}

/** A job's folder and process groups. None of them outlives the driver. */
export class Scratch {
  private readonly groups = new Set<number>();
  private readonly removals: Promise<unknown>[] = [];
  private readonly removeExitHook: () => void;

  private constructor(
    readonly directory: string,
    private readonly reaper: ChildProcess,
  ) {
    this.removeExitHook = onExit(() => {
      for (const pid of this.groups) killGroup(pid);
      rmSync(directory, WHOLE_TREE);
    });
  }

  static async create(parent: string): Promise<Scratch> {
    let directory: string;
    try {
      directory = mkdtempSync(join(parent, "stagelab-"));
    } catch (error) {
      throw scratchError(parent, error as Error);
    }
    const reaper = spawn("/bin/sh", ["-c", REAPER, "stagelab-reaper", directory], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    if (reaper.pid === undefined) {
      rmSync(directory, WHOLE_TREE);
      throw (await once(reaper, "error"))[0];
    }
    // The job can do without a reaper that someone has killed.
    reaper.stdin?.on("error", () => {});
    return new Scratch(directory, reaper);
  }

  adopt(pid: number): void {
    this.groups.add(pid);
    this.tellReaper();
  }

  /** Kills an executor with whatever its tasks started. */
  kill(pid: number): void {
    if (!this.groups.delete(pid)) return;
    killGroup(pid);
    this.tellReaper();
  }

  /** Removes a part of the folder in the background. `close` reports what cannot be removed. */
  discard(directory: string): void {
    this.removals.push(rm(directory, WHOLE_TREE).catch(() => {}));
  }

  /** Call when every executor has exited. */
  async close(): Promise<void> {
    const { reaper } = this;
    try {
      await Promise.all(this.removals);
      await rm(this.directory, WHOLE_TREE);
    } finally {
      this.removeExitHook();
      if (reaper.kill("SIGKILL")) await once(reaper, "exit");
    }
  }

  private tellReaper(): void {
    this.reaper.stdin?.write(`${[...this.groups].map((pid) => -pid).join(" ")}\n`);
  }
}
