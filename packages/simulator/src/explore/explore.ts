import { checkRange, InputError, type Variant } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { conclude, type Exploration } from "./findings.js";
import { addFailures, type Tally } from "./search.js";
import { localSearcher, type Searcher, workerSearcher } from "./searchers.js";

export interface ExploreOptions {
  /** Exactly this many schedules. By default the search stops soon after its first finding, or at 200,000. */
  readonly runs?: number | undefined;
  /** The seed of the first schedule; the rest follow it, so disjoint ranges share a search. Default: 1. */
  readonly seed?: number | undefined;
  /** Threads. More than one needs the variant as a name or a path. The findings do not depend on it. Default: 1. */
  readonly jobs?: number | undefined;
  /** Ends the search early, with what has been found. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((runs: number, total: number, findings: number) => void) | undefined;
}

const DEFAULT_RUNS = 200_000;
const FIRST_BATCH_RUNS = 500;
const BATCH_RUNS = 2500;
const SEEDS = 2 ** 32;
const MAX_JOBS = 256;

/** Plays seeded random schedules against a variant, and shrinks each distinct failure. */
export async function explore(
  variant: Variant | string = "patched",
  options: ExploreOptions = {},
): Promise<Exploration> {
  const { seed = 1, jobs = 1, runs = DEFAULT_RUNS, signal, onProgress } = options;
  checkRange("seed", seed, 0, SEEDS - 1);
  checkRange("runs", runs, 1, SEEDS - seed);
  checkRange("jobs", jobs, 1, MAX_JOBS);
  if (jobs > 1 && typeof variant !== "string")
    throw new InputError("jobs above 1 needs the variant's name or path");
  const started = performance.now();
  const loaded = typeof variant === "string" ? await loadVariant(variant) : variant;

  // Batches are counted in the order of their seeds, whichever thread ends first.
  const tally: Tally = { runs: 0, steps: 0, failures: [] };
  const uncounted = new Map<number, Tally>();
  let handedOut = 0;
  let failed = false;
  const isSettled = (): boolean => options.runs === undefined && tally.failures.length > 0;
  const hasWork = (): boolean => handedOut < runs && !failed && !isSettled() && !signal?.aborted;
  const searchBatch = async (searcher: Searcher): Promise<void> => {
    const offset = handedOut;
    handedOut = Math.min(runs, offset + (offset === 0 ? FIRST_BATCH_RUNS : BATCH_RUNS));
    uncounted.set(offset, await searcher.search({ firstSeed: seed + offset, runs: handedOut - offset }));
    for (let next = uncounted.get(tally.runs); next && !isSettled(); next = uncounted.get(tally.runs)) {
      uncounted.delete(tally.runs);
      tally.runs += next.runs;
      tally.steps += next.steps;
      for (const failures of next.failures) addFailures(tally, failures);
    }
    onProgress?.(tally.runs, runs, tally.failures.length);
  };
  const keepSearching = async (searcher: Searcher): Promise<void> => {
    try {
      while (hasWork()) await searchBatch(searcher);
    } catch (error) {
      failed = true;
      throw error;
    } finally {
      await searcher.close();
    }
  };

  // A common fault shows in the first batch, sooner than a thread would start.
  const local = localSearcher(loaded);
  if (hasWork() && options.runs === undefined) await searchBatch(local);
  const threads = hasWork() ? Math.min(jobs, Math.ceil((runs - handedOut) / BATCH_RUNS)) : 0;
  const searchers =
    threads > 1 ? Array.from({ length: threads }, () => workerSearcher(variant as string)) : [local];
  await Promise.all(searchers.map(keepSearching));
  return conclude(tally, loaded, started);
}
