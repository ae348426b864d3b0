import { fitGrowth } from "../results/growth.js";
import { type BenchRun, type Case, FORMAT_VERSION, type Result, thisMachine } from "../results/results.js";
import type { SavedRun } from "../results/saved-run.js";
import { type Effort, measureCase, skipIfHopeless } from "./case-request.js";
import { confirmLast } from "./confirm.js";
import { planCases, type Selection } from "./plan.js";

export interface BenchOptions extends Selection, Effort {
  /** The run that this one will be compared with, so that a small change from it is confirmed too. */
  readonly saved?: SavedRun | undefined;
  /** Called before any case has run, for each that cannot end within the timeout. */
  readonly onSkip?: ((result: Result) => void) | undefined;
  /** Called before the first case. */
  readonly onStart?: ((cases: readonly Case[]) => void) | undefined;
  /** Called before each case. */
  readonly onProgress?: ((done: number, total: number, label: string) => void) | undefined;
  /** Called after each case, with the results so far. */
  readonly onResult?: ((result: Result, results: readonly Result[]) => void) | undefined;
}

/** Runs the cases one at a time, each in a fresh process. */
export async function runBench(options: BenchOptions = {}): Promise<BenchRun> {
  const cases = await planCases(options);
  const skipped = new Map<Case, Result>();
  for (const which of cases) {
    const result = await skipIfHopeless(which, options);
    if (!result) continue;
    skipped.set(which, result);
    options.onSkip?.(result);
  }

  options.onStart?.(cases);
  const measure = (which: Case): Promise<Result> => measureCase(which, options);
  let results: Result[] = [];
  for (const which of cases) {
    options.onProgress?.(results.length, cases.length, `${which.workload} on ${which.variant}`);
    const result = skipped.get(which) ?? (await measure(which));
    results = await confirmLast([...results, result], options.saved, measure);
    options.onResult?.(results.at(-1) as Result, results);
  }
  return { version: FORMAT_VERSION, machine: thisMachine(), results, growth: fitGrowth(results) };
}
