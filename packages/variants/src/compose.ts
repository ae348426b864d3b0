import type { Scheduling, Variant } from "@stagelab/scheduler";

/** A variant with some of its policies replaced. */
export function withScheduling(variant: Variant, policies: Partial<Scheduling>): Variant {
  return { ...variant, scheduling: { ...variant.scheduling, ...policies } };
}
