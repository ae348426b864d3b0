export { runCluster } from "./cluster.js";
export type * from "./plan.js";
