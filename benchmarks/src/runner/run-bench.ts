import { fitGrowth } from "../results/growth.js";
import { type BenchRun, FORMAT_VERSION, type Result, thisMachine } from "../results/results.js";
import { type Effort, measureCase } from "./case-request.js";
import { planCases, type Selection } from "./plan.js";

export interface BenchOptions extends Selection, Effort {
  /** Called before each case. */
  readonly onProgress?: ((done: number, total: number, label: string) => void) | undefined;
}

/** Runs the cases one at a time, each in a fresh process. */
export async function runBench(options: BenchOptions = {}): Promise<BenchRun> {
  const cases = await planCases(options);
  const results: Result[] = [];
  for (const which of cases) {
    options.onProgress?.(results.length, cases.length, `${which.workload} on ${which.variant}`);
    results.push(await measureCase(which, options));
  }
  return { version: FORMAT_VERSION, machine: thisMachine(), results, growth: fitGrowth(results) };
}
