import { abortOnResubmit, rollBackBy, spark355 } from "../rollback/index.js";

/** Spark looks again when it resubmits the indeterminate stage. */
export const fixed = rollBackBy([...spark355, abortOnResubmit]);
