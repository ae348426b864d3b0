import { CopiesRunning } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** An executor's loss takes a running copy of a finished task off the count twice. */
// @show baseline/src/copies-running.ts: failed, lost, isIdle
export const buggy = replace({ taskCopies: (tasks) => new CopiesRunning(tasks) });
