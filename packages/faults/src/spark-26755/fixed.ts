import { replace } from "../patch.js";
import { StragglersByLocality } from "./stragglers-by-locality.js";

/** Stragglers wait in stacks by executor, host and rack, so an offer goes straight to the tasks that prefer it. */
// @show faults/src/spark-26755/stragglers-by-locality.ts: take
export const fixed = replace({ speculatableTasks: (tasks) => new StragglersByLocality(tasks) });
