/** The SPARK-30325 fix skips only running copies. A copy that failed is subtracted again when its executor is lost. */
// @show baseline/src/copies-running.ts: failed, lost
// @show faults/src/spark-30325/fixed.ts: CopiesRunningSparingLive
export { fixed as buggy } from "../spark-30325/fixed.js";
