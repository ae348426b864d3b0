import type { Case } from "../results/results.js";
import { findWorkload } from "../workloads/catalog.js";

const FIRST_SIZE = 2500;
const STEP = 4;
/** A run this long is no longer decided by noise or by cold code. */
const TELLING_MS = 100;

/** Whether a list that scans might keep this case from ending in time. */
export function mayOverrun({ workload, tasks }: Case, timeoutSeconds: number): boolean {
  const { usual = 1, scanSeconds = 0 } = findWorkload(workload)?.sizes ?? {};
  return scanSeconds * (tasks / usual) ** 2 > timeoutSeconds;
}

/** How long one run of `tasks` would take, from runs at small sizes. Undefined if those show no scan. */
export async function forecastScanMs(
  timeAt: (tasks: number) => Promise<number>,
  tasks: number,
): Promise<number | undefined> {
  let previous = Number.POSITIVE_INFINITY;
  for (let size = FIRST_SIZE; size * STEP <= tasks; size *= STEP) {
    const ms = Math.min(await timeAt(size), await timeAt(size));
    if (ms >= TELLING_MS && size > FIRST_SIZE) {
      // The exponent is rounded to 1 or 2, since its error would grow with the distance.
      return ms / previous >= STEP ** 1.5 ? ms * (tasks / size) ** 2 : undefined;
    }
    previous = ms;
  }
  return undefined;
}
