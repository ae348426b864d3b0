import { CopiesRunning } from "@stagelab/baseline";
import type { CopyState } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** Spark's fix: a copy that is still running has no output to lose, so it is only failed, and subtracted once. */
class CopiesRunningSparingLive extends CopiesRunning {
  override lost(task: number, copy: CopyState): boolean {
    return copy !== "running" && super.lost(task, copy);
  }
}

export const fixed = replace({ taskCopies: (tasks) => new CopiesRunningSparingLive(tasks) });
