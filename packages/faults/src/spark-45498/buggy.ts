import { rollBackBy, spark300 } from "../rollback/index.js";

/** A success in an earlier attempt tells the new attempt that it need not run that partition. */
// @show faults/src/rollback/rules.ts: rerunWholeStage
export const buggy = rollBackBy(spark300);
