import { timeJobs } from "../../clusters/instant-jobs.js";
import type { RunWorkload } from "../workload.js";

export const run: RunWorkload = ({ variant, tasks }) =>
  timeJobs(variant.scheduling, [{ id: 0, stages: [{ id: 0, partitions: tasks }] }]);
