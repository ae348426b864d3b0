/** Any copy on the lost executor puts its finished task back, even the one that lost to a speculative copy. */
// @show faults/src/spark-13931/fixed.ts: fixed
export { fixed as buggy } from "../spark-13931/fixed.js";
