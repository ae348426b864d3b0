import { rollBackBy, spark355 } from "../rollback/index.js";

/** Spark looks for finished results at the first fetch failure, and never again. */
// @show faults/src/rollback/rules.ts: abortOnFetchFailure
export const buggy = rollBackBy(spark355);
