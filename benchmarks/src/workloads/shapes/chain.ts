import { timeJobs } from "../../clusters/instant-jobs.js";
import type { RunWorkload } from "../workload.js";

export const run: RunWorkload = ({ variant, tasks }) => {
  const stages = Array.from({ length: tasks }, (_, id) => ({
    id,
    partitions: 1,
    parents: id === 0 ? [] : [id - 1],
  }));
  return timeJobs(variant.scheduling, [{ id: 0, stages }]);
};
