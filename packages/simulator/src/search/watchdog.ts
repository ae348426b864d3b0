import { createContext, Script } from "node:vm";
import { isModel, type Target } from "./tally.js";

/** Thousands of times what one schedule takes, so that a busy machine is not taken for a loop. */
const LOOP_TIMEOUT_MS = 1000;
const SLICE_MS = 50;

const script = new Script("work()");
const sandbox = createContext({ work: (): void => {} });

/** Returns a function that calls `step` until it returns false or 50 ms have passed, well within the timeout. */
export const repeatBriefly = (step: () => boolean) => (): void => {
  const until = performance.now() + SLICE_MS;
  while (step() && performance.now() < until);
};

/** Returns false if `work` timed out. Only `vm` can interrupt a policy that loops on this thread. */
export function returnsInTime(work: () => void, target?: Target): boolean {
  // Real Spark gets no timeout, because interrupting a request would leave the bridge to the JVM unusable.
  if (target && !isModel(target)) {
    work();
    return true;
  }
  sandbox.work = work;
  try {
    script.runInContext(sandbox, { timeout: LOOP_TIMEOUT_MS });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}
