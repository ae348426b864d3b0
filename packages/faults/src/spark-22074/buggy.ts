/** A finished task is requeued if any copy of it was on the lost executor, even a killed copy with no output. */
// @show faults/src/spark-13931/fixed.ts: fixed
export { fixed as buggy } from "../spark-13931/fixed.js";
