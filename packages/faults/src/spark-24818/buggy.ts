/** The fix for SPARK-31485 aborts the job, though a later round could place every task. */
// @show faults/src/spark-31485/fixed.ts: partialBarrierOffer
export { fixed as buggy } from "../spark-31485/fixed.js";
