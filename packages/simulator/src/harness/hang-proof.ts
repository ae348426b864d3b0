import type { Harness } from "./harness.js";
import type { ExecutorState } from "./task-runs.js";

/** A task set gives up one level of locality at each wait, and Spark has four above "any". */
const LOCALITY_WAITS = 4;

/**
 * Gives the scheduler every chance to go on: the resubmit timers fire, each executor offers its free cores, and any
 * locality wait runs out. Returns false if nothing then runs or is armed, which for an active job proves a hang.
 */
export function canGoOn(
  harness: Harness,
  freeCores: (executor: ExecutorState) => number,
  isDone: () => boolean,
): boolean {
  const wait = harness.settings.localityWaitMs ?? 0;
  for (let waits = 0; ; waits++) {
    harness.resubmit();
    for (const executor of harness.alive)
      if (!isDone()) harness.offer(executor.id, freeCores(executor), true);
    if (harness.running.length > 0 || harness.awaitsResubmit) return true;
    if (wait === 0 || waits === LOCALITY_WAITS || isDone()) return false;
    harness.moveClockTo(harness.now + wait);
  }
}
