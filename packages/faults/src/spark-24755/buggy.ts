/** The SPARK-22074 fix records kills by task, so losing even the winning copy's executor does not requeue the task. */
// @show faults/src/spark-22074/fixed.ts: fixed
export { fixed as buggy } from "../spark-22074/fixed.js";
