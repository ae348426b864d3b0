/** The fix for SPARK-19263 goes on waiting for a partition that, since SPARK-23433, the retry will not launch. */
// @show faults/src/spark-19263/fixed.ts: fixed
export { fixed as buggy } from "../spark-19263/fixed.js";
