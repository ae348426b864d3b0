import type { OfferStep } from "./schema.js";

/** The cores that the step offers, by executor. */
export const coresIn = (step: OfferStep): [executor: string, cores: number][] =>
  step.executors ? Object.entries(step.executors) : [[step.executor, step.cores]];

/** The step with other cores on offer. It is a round only if it has several executors. */
export function withCores(
  { allFree }: Pick<OfferStep, "allFree">,
  offers: readonly (readonly [string, number])[],
): OfferStep {
  const [only] = offers;
  const cores =
    only && offers.length === 1
      ? { executor: only[0], cores: only[1] }
      : { executors: Object.fromEntries(offers) };
  return { op: "offer", ...cores, ...(allFree && { allFree }) };
}

export const mapCores = (step: OfferStep, change: (cores: number) => number): OfferStep =>
  withCores(
    step,
    coresIn(step).map(([executor, cores]) => [executor, change(cores)]),
  );
