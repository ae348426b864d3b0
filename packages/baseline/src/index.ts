import type { Variant } from "@stagelab/scheduler";
import { unguardedPipe } from "./pipe.js";
import { scheduling } from "./scheduling.js";

export { CopiesRunning } from "./copies-running.js";
export { EverFinished } from "./ever-finished.js";
export { FourAttempts } from "./four-attempts.js";
export { markBeforeJoiningPool } from "./pre-marking.js";
export { ScanningList } from "./scanning-list.js";
export { unguardedPipe };

/** Spark 2.4.1's scheduling, with the older pending lists, pipe and limit on stage attempts. */
export const baseline: Variant = { scheduling, pipe: unguardedPipe };
