/** The stage keeps waiting for a discarded output (SPARK-19263), but the retry has marked it finished (SPARK-23433). */
// @show faults/src/spark-19263/fixed.ts: fixed
export { fixed as buggy } from "../spark-19263/fixed.js";
