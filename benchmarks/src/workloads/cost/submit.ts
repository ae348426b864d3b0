import { timeSubmission } from "../../clusters/submission.js";
import type { RunWorkload } from "../workload.js";

export const run: RunWorkload = ({ variant, tasks }) =>
  timeSubmission(variant.scheduling, { id: 0, partitions: tasks });
