import { CopiesRunning } from "@stagelab/baseline";
import type { CopyState } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** Upstream's fix: a copy that still runs had no output to lose. */
class CopiesRunningSparingLive extends CopiesRunning {
  override lost(task: number, copy: CopyState): boolean {
    return copy !== "running" && super.lost(task, copy);
  }
}

export const fixed = replace({ taskCopies: (tasks) => new CopiesRunningSparingLive(tasks) });
