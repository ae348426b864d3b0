/** Samples of one process understate how much two processes differ, so the noise has a floor. */
const NOISE_FLOOR = 0.15;
const NOISE_OF_ONE_SAMPLE = 0.2;
const SPREADS = 3;

export interface Cost {
  readonly medianMs: number;
  readonly spreadMs: number | null;
}

/** The factor by which another run of the same code might differ. */
function noiseOf({ medianMs, spreadMs }: Cost): number {
  return (
    1 + (spreadMs === null ? NOISE_OF_ONE_SAMPLE : Math.max((SPREADS * spreadMs) / medianMs, NOISE_FLOOR))
  );
}

export function withinNoise(a: Cost, b: Cost): boolean {
  return Math.max(a.medianMs / b.medianMs, b.medianMs / a.medianMs) <= noiseOf(a) * noiseOf(b);
}
