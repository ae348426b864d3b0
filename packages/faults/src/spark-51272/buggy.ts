import { rollBackBy, spark355 } from "../rollback/index.js";

/** Spark checks for finished result tasks only at the first fetch failure, and misses any that finish later. */
// @show faults/src/rollback/rules.ts: abortOnFetchFailure
export const buggy = rollBackBy(spark355);
