import { timeJobs } from "../../clusters/instant-jobs.js";
import type { RunWorkload } from "../workload.js";

/** The wide stage is a map stage, so every output is registered too. One task reads them. */
export const run: RunWorkload = ({ variant, tasks }) => {
  const stages = [
    { id: 0, partitions: tasks - 1 },
    { id: 1, partitions: 1, parents: [0] },
  ];
  return timeJobs(variant.scheduling, [{ id: 0, stages }]);
};
