import { checkRange, InputError } from "@stagelab/scheduler";
import { loadVariant } from "@stagelab/variants";
import { isCost } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import { CAMPAIGN_RUNS, FIRST_CAMPAIGN_RUNS } from "./campaign.js";
import { conclude, type Exploration } from "./findings.js";
import { localSearcher, type Searcher, type TargetNames, workerSearcher } from "./searchers.js";
import { addTally, hasLoop, type Tally, type Target } from "./tally.js";

export interface ExploreOptions {
  /** Looks for a schedule on which the variant does worse than this one, rather than for any broken invariant. */
  readonly against?: Subject | string | undefined;
  /** Plays exactly this many schedules. By default the search stops when it finds nothing new, or at 500,000. */
  readonly runs?: number | undefined;
  /** The same seed gives the same schedules. Default: 1. */
  readonly seed?: number | undefined;
  /** The number of threads, which does not change the findings. Above 1, give variants by name or path. Default: 1. */
  readonly jobs?: number | undefined;
  /** Ends the search early, with what has been found. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((runs: number, total: number, findings: number) => void) | undefined;
}

const DEFAULT_RUNS = 500_000;
/** Having found something, a search goes on until this many schedules have shown nothing new. */
const RUNS_WITHOUT_NEWS = 50_000;
const RUNS_AFTER_A_COST = 5000;
/** The search also stops after this many failing schedules, if at least one schedule in twenty fails. */
const FAILURES_ENOUGH = 1000;
const SEEDS = 2 ** 32;
const MAX_JOBS = 256;

const load = async (variant: Subject | string): Promise<Subject> =>
  typeof variant === "string" ? loadVariant(variant) : variant;

function hasFoundEnough({ runs, failures }: Tally, { against }: Target): boolean {
  const newest = failures.at(-1);
  if (!newest) return false;
  // A comparison stops at its first broken invariant. After a cost it goes on, in case the cause also breaks one.
  if (against && failures.some(({ violation }) => !isCost(violation))) return true;
  const failed = failures.reduce((sum, { count }) => sum + count, 0);
  return (
    runs - newest.foundAfter >= (against ? RUNS_AFTER_A_COST : RUNS_WITHOUT_NEWS) ||
    (failed >= FAILURES_ENOUGH && failed >= runs / 20)
  );
}

/** Plays seeded schedules against a variant, and shrinks each distinct failure. */
export async function explore(
  variant: Subject | string = "patched",
  options: ExploreOptions = {},
): Promise<Exploration> {
  const { against, seed = 1, jobs = 1, runs = DEFAULT_RUNS, signal, onProgress } = options;
  checkRange("seed", seed, 0, SEEDS - 1);
  checkRange("runs", runs, 1, SEEDS - seed);
  checkRange("jobs", jobs, 1, MAX_JOBS);
  if (jobs > 1 && [variant, against ?? ""].some((each) => typeof each !== "string"))
    throw new InputError("jobs above 1 needs the variant's name or path");
  const started = performance.now();
  const target = {
    subject: await load(variant),
    against: against === undefined ? undefined : await load(against),
  };

  // Batches are counted in the order of their schedules, whichever thread ends first.
  const tally: Tally = { runs: 0, steps: 0, failures: [] };
  const uncounted = new Map<number, Tally>();
  let [handedOut, played] = [0, 0];
  let failed = false;
  const isSettled = (): boolean =>
    hasLoop(tally) || (options.runs === undefined && hasFoundEnough(tally, target));
  const isOver = (): boolean => failed || isSettled() || signal?.aborted === true;
  const count = (offset: number, batch: Tally): void => {
    uncounted.set(offset, batch);
    played += batch.runs;
    for (let next = uncounted.get(tally.runs); next && !isSettled(); next = uncounted.get(tally.runs)) {
      uncounted.delete(tally.runs);
      addTally(tally, next);
    }
    onProgress?.(played, runs, tally.failures.length);
  };
  const keepSearching = async (searcher: Searcher, afterBatch?: () => void): Promise<void> => {
    try {
      while (handedOut < runs && !isOver()) {
        let offset = handedOut;
        handedOut = Math.min(runs, offset + (offset === 0 ? FIRST_CAMPAIGN_RUNS : CAMPAIGN_RUNS));
        for await (const batch of searcher.search({ seed: seed + offset, runs: handedOut - offset })) {
          count(offset, batch);
          offset += batch.runs;
          if (isOver()) break;
          afterBatch?.();
        }
      }
    } catch (error) {
      failed = true;
      throw error;
    } finally {
      await searcher.close();
    }
  };

  const workers: Promise<void>[] = [];
  const startWorkers = (): void => {
    while (workers.length < jobs - 1 && handedOut < runs) {
      const searching = keepSearching(workerSearcher({ variant, against } as TargetNames));
      // Its error is thrown below, once this thread has stopped.
      searching.catch(() => {});
      workers.push(searching);
    }
  };
  // Unless the search is sure to be long, threads start after its first batch, which may settle it.
  const searchingHere = keepSearching(localSearcher(target), startWorkers);
  if (options.runs !== undefined && runs > FIRST_CAMPAIGN_RUNS + CAMPAIGN_RUNS) startWorkers();
  await searchingHere;
  await Promise.all(workers);
  // After an interruption, keep the findings of batches not yet counted, each with its true position in the search.
  for (const [offset, { failures }] of signal?.aborted ? uncounted : []) {
    const moved = failures.map((each) => ({ ...each, foundAfter: each.foundAfter + offset - tally.runs }));
    addTally(tally, { runs: 0, steps: 0, failures: moved });
  }
  return conclude(tally, target, started, seed);
}
