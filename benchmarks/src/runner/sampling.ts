import { Bench } from "tinybench";

/** A run that takes longer is not repeated. */
export const LONG_RUN_MS = 5000;
const MIN_SAMPLES = 3;

export interface Summary {
  readonly samples: number;
  readonly median: number;
  /** The median absolute deviation. Null for one sample. */
  readonly spread: number | null;
}

export const singleSample = (value: number): Summary => ({ samples: 1, median: value, spread: null });

/**
 * Samples what `measure` returns for `budgetMs` of wall time, and at least three times.
 * The caller has run it once, in `firstMs`. Work that is short enough gets more of a warm-up.
 */
export async function sample(
  measure: () => number | Promise<number>,
  budgetMs: number,
  firstMs: number,
): Promise<Summary> {
  const bench = new Bench({
    time: budgetMs,
    iterations: MIN_SAMPLES,
    warmup: firstMs < budgetMs,
    warmupTime: budgetMs / 2,
    warmupIterations: 1,
    throws: true,
  });
  const iteration = async () => {
    const start = performance.now();
    const overriddenDuration = await measure();
    return { overriddenDuration, overriddenIterationCost: performance.now() - start };
  };
  const [task] = await bench.add("sample", iteration, { async: true }).run();
  if (task?.result.state !== "completed") throw new Error("sampling did not complete");
  const { samplesCount, p50, mad } = task.result.latency;
  return { samples: samplesCount, median: p50, spread: mad };
}
