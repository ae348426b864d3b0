/** Any file that was its partition's last output is registered again, whatever unregistered it. */
// @show faults/src/spark-48394/fixed.ts: fixed
export { fixed as buggy } from "../spark-48394/fixed.js";
