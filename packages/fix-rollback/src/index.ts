import type { Variant } from "@stagelab/scheduler";
import { rollBackOnChange } from "./rollback-on-change.js";

export { Lineage } from "./lineage.js";

export function fixRollback(variant: Variant): Variant {
  return { ...variant, scheduling: { ...variant.scheduling, rollback: rollBackOnChange } };
}
