import { rollBackBy, spark355 } from "../rollback/index.js";

/** Spark looks for finished results at the first fetch failure, and never again. */
export const buggy = rollBackBy(spark355);
