import { createContext, Script } from "node:vm";

/** Thousands of times what one schedule takes, so that a busy machine is not taken for a loop. */
export const LOOP_TIMEOUT_MS = 2000;

const script = new Script("work()");
const sandbox = createContext({ work: (): void => {} });

/** Returns false if the work had to be stopped. Nothing else can interrupt a policy that loops on this thread. */
export function returnsInTime(work: () => void): boolean {
  sandbox.work = work;
  try {
    script.runInContext(sandbox, { timeout: LOOP_TIMEOUT_MS });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}
