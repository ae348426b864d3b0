import { type Cost, costOf, type Timing } from "./results.js";

/** Samples of one process understate how much two processes differ, so the noise has a floor. */
const NOISE_FLOOR = 0.15;
const NOISE_OF_ONE_SAMPLE = 0.2;
const SPREADS = 3;
/** One unlucky process can give a ratio below this. */
const SMALL_RATIO = 4;

/** The factor by which another run of the same code might differ. */
function noiseOf({ medianMs, spreadMs }: Cost): number {
  return (
    1 + (spreadMs === null ? NOISE_OF_ONE_SAMPLE : Math.max((SPREADS * spreadMs) / medianMs, NOISE_FLOOR))
  );
}

const isSlower = (a: Cost, b: Cost): boolean => a.medianMs / b.medianMs > noiseOf(a) * noiseOf(b);

const costsOf = (timing: Timing): Cost[] =>
  [costOf(timing), timing.secondProcess].filter((cost) => cost !== undefined);

/** A difference counts only if every process of one shows it against every process of the other. */
export function difference(timing: Timing, reference: Timing): "faster" | "slower" | "same" | undefined {
  const pairs = costsOf(timing).flatMap((ours) => costsOf(reference).map((theirs) => ({ ours, theirs })));
  if (pairs.length === 0) return undefined;
  if (pairs.every(({ ours, theirs }) => isSlower(ours, theirs))) return "slower";
  return pairs.every(({ ours, theirs }) => isSlower(theirs, ours)) ? "faster" : "same";
}

/** Whether the two differ, but by so little that a second process must confirm it. */
export function differsSlightly(timing: Timing, reference: Timing): boolean {
  if ((difference(timing, reference) ?? "same") === "same") return false;
  const ratio = (timing.medianMs as number) / (reference.medianMs as number);
  return Math.max(ratio, 1 / ratio) < SMALL_RATIO;
}
