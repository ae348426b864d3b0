/** The fix for SPARK-22074 remembers a kill by task, so it also spares the copy that made the output. */
// @show faults/src/spark-22074/fixed.ts: fixed
export { fixed as buggy } from "../spark-22074/fixed.js";
