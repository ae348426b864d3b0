import { differsSlightly } from "../results/noise.js";
import { type Case, costOf, type Result, referenceOf, sameCase } from "../results/results.js";
import type { SavedRun } from "../results/saved-run.js";

/**
 * The results so far. If the last differs only slightly from its reference, or from the saved run, then it is
 * measured in a second process. If it still differs from its reference, so is that.
 */
export async function confirmLast(
  results: readonly Result[],
  saved: SavedRun | undefined,
  measure: (which: Case) => Promise<Result>,
): Promise<Result[]> {
  const confirmed = [...results];
  const measureAgain = async (result: Result): Promise<Result> => {
    const { workload, variant, tasks } = result;
    const again = await measure({ workload, variant, tasks });
    const secondProcess = costOf(again);
    // A variant that finishes only sometimes is shown at its worst.
    const both = secondProcess ? { ...result, secondProcess } : again;
    confirmed[confirmed.indexOf(result)] = both;
    return both;
  };
  let last = results.at(-1) as Result;
  const reference = referenceOf(last, results);
  const before = saved?.results.find((result) => sameCase(result, last));
  if ([reference, before].some((other) => other && differsSlightly(last, other)))
    last = await measureAgain(last);
  if (!reference.secondProcess && !sameCase(last, reference) && differsSlightly(last, reference))
    await measureAgain(reference);
  return confirmed;
}
