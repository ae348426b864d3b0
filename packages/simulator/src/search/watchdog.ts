import { createContext, Script } from "node:vm";
import { isModel, type Target } from "./tally.js";

/** Thousands of times what one schedule takes, so that a busy machine is not taken for a loop. */
const LOOP_TIMEOUT_MS = 1000;
const SLICE_MS = 50;

const script = new Script("work()");
const sandbox = createContext({ work: (): void => {} });

/** Work that repeats a step while that has more to do, but for far less time than the watchdog allows. */
export const forASlice = (step: () => boolean) => (): void => {
  const until = performance.now() + SLICE_MS;
  while (step() && performance.now() < until);
};

/** Returns false if the work had to be stopped. Nothing else can interrupt a policy that loops on this thread. */
export function returnsInTime(work: () => void, target?: Target): boolean {
  // A call into another process must not be cut in half.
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
