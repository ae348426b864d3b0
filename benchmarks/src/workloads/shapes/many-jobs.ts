import { timeJobs } from "../../clusters/instant-jobs.js";
import type { RunWorkload } from "../workload.js";

const TASKS_PER_JOB = 10;
const RESULT_TASKS = 2;

export const run: RunWorkload = ({ variant, tasks }) => {
  const jobs = Array.from({ length: Math.floor(tasks / TASKS_PER_JOB) }, (_, id) => ({
    id,
    stages: [
      { id: 2 * id, partitions: TASKS_PER_JOB - RESULT_TASKS + (id === 0 ? tasks % TASKS_PER_JOB : 0) },
      { id: 2 * id + 1, partitions: RESULT_TASKS, parents: [2 * id] },
    ],
  }));
  return timeJobs(variant.scheduling, jobs);
};
