/** The fix for SPARK-30325 spares a running copy. One that failed earlier is still taken off the count twice. */
// @show baseline/src/copies-running.ts: failed, lost
// @show faults/src/spark-30325/fixed.ts: CopiesRunningSparingLive
export { fixed as buggy } from "../spark-30325/fixed.js";
