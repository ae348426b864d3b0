import { EXECUTORS, preferEach } from "../instant-cluster.js";
import { timeSubmission } from "../submission.js";
import type { RunWorkload } from "../workload.js";

const preferredLocations = preferEach(EXECUTORS);

export const run: RunWorkload = ({ variant, tasks }) =>
  timeSubmission(variant.scheduling, { id: 0, partitions: tasks, preferredLocations });
