import { measureCase } from "./case-request.js";
import { fitGrowth } from "./growth.js";
import { planCases, type Selection } from "./plan.js";
import { type BenchRun, FORMAT_VERSION, type Result, thisMachine } from "./results.js";

export const BUDGET_MS = { usual: 500, quick: 50 };
export const DEFAULT_TIMEOUT_SECONDS = 300;

export interface BenchOptions extends Selection {
  /** For each case. */
  readonly timeoutSeconds?: number | undefined;
  /** Called before each case. */
  readonly onProgress?: ((done: number, total: number, label: string) => void) | undefined;
}

/** Runs the cases one at a time, each in a fresh process. */
export async function runBench(options: BenchOptions = {}): Promise<BenchRun> {
  const { quick, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, onProgress } = options;
  const cases = await planCases(options);
  const results: Result[] = [];
  for (const which of cases) {
    onProgress?.(results.length, cases.length, `${which.workload} on ${which.variant}`);
    results.push(await measureCase(which, quick ? BUDGET_MS.quick : BUDGET_MS.usual, timeoutSeconds));
  }
  return { version: FORMAT_VERSION, machine: thisMachine(), results, growth: fitGrowth(results) };
}
