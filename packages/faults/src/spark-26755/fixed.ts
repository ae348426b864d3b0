import { replace } from "../patch.js";
import { StragglersByLocality } from "./stragglers-by-locality.js";

/** Stragglers wait in stacks by executor, host and rack. An offer looks only in the stacks of its own place. */
// @show faults/src/spark-26755/stragglers-by-locality.ts: take
export const fixed = replace({ speculatableTasks: (tasks) => new StragglersByLocality(tasks) });
