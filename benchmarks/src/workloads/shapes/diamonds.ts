import { timeJobs } from "../../clusters/instant-jobs.js";
import type { RunWorkload } from "../workload.js";

/** Every third stage joins the two before it, which both read the join before them. */
function parentsOf(id: number, isLast: boolean): number[] {
  if (id === 0) return [];
  if (id % 3 === 0) return [id - 2, id - 1];
  return [isLast ? id - 1 : id - (id % 3)];
}

/** The paths from the result to the source double with each diamond, so a walk that repeats itself never ends. */
export const run: RunWorkload = ({ variant, tasks }) => {
  const stages = Array.from({ length: tasks }, (_, id) => ({
    id,
    partitions: 1,
    parents: parentsOf(id, id === tasks - 1),
  }));
  return timeJobs(variant.scheduling, [{ id: 0, stages }]);
};
