import { EXECUTORS, preferEach } from "../../clusters/instant-cluster.js";
import { timeSubmission } from "../../clusters/submission.js";
import type { RunWorkload } from "../workload.js";

const preferredLocations = preferEach(EXECUTORS);

export const run: RunWorkload = ({ variant, tasks }) =>
  timeSubmission(variant.scheduling, { id: 0, partitions: tasks, preferredLocations });
