import { abortOnResubmit, rollBackBy, spark355 } from "../rollback/index.js";

/** Spark checks for finished result tasks again when it resubmits the indeterminate stage. */
// @show faults/src/rollback/rules.ts: abortOnFetchFailure, abortOnResubmit
export const fixed = rollBackBy([...spark355, abortOnResubmit]);
