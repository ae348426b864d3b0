import { CopiesRunning } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** When its executor is lost, a running copy of a finished task is subtracted from `copiesRunning` twice. */
// @show baseline/src/copies-running.ts: failed, lost, isIdle
export const buggy = replace({ taskCopies: (tasks) => new CopiesRunning(tasks) });
