import { CopiesRunning } from "@stagelab/baseline";
import { replace } from "../patch.js";

/** An executor's loss takes a running copy of a finished task off the count twice. */
export const buggy = replace({ taskCopies: (tasks) => new CopiesRunning(tasks) });
