import type { Harness } from "./harness.js";
import type { ExecutorState, TaskRun } from "./task-runs.js";

/** Each locality wait moves a task set on by one level, and Spark has four levels before `ANY`. */
const LOCALITY_WAITS = 4;

export const canEnd = ({ waitsInBarrier, askedToStop }: TaskRun): boolean => !waitsInBarrier || askedToStop;

/**
 * Gives the scheduler every chance to make progress: fires the resubmit timers, offers every free core, and lets any
 * locality wait run out. Returns false if no task can then end and no retry is due. If a job is active, that proves a
 * hang.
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
      if (!isDone() && !executor.decommissioning) harness.offer(executor.id, freeCores(executor), true);
    if (harness.running.some(canEnd) || harness.awaitsResubmit) return true;
    if (wait === 0 || waits === LOCALITY_WAITS || isDone()) return false;
    harness.moveClockTo(harness.now + wait);
  }
}
