import type { ClusterPlan } from "@stagelab/simulator";
import { clusterTrial, oneCoreExecutor } from "../../clusters/cluster-trial.js";
import { EXECUTORS, preferEach } from "../../clusters/instant-cluster.js";
import type { RunWorkload } from "../workload.js";

const DONE_AT_LOSS = 0.42;
/** A small stage gets fewer executors, so that the one that dies has finished some of it. */
const MIN_TASKS_PER_EXECUTOR = 20;

/** The executor dies unnoticed, so a task fails to fetch from it before the driver hears of the loss. */
export function incident(tasks: number): ClusterPlan {
  const executors = Math.min(EXECUTORS, Math.floor(tasks / MIN_TASKS_PER_EXECUTOR));
  const stages = [
    { id: 0, partitions: 2 * executors },
    { id: 1, partitions: tasks, parents: [0], preferredLocations: preferEach(executors) },
    { id: 2, partitions: executors, parents: [1] },
  ];
  return {
    job: { id: 0, stages },
    executors: Array.from({ length: executors }, (_, index) => oneCoreExecutor(index)),
    seed: 1,
    taskMs: { min: 500, max: 1500 },
    faults: [
      {
        kind: "executorDies",
        executor: "2",
        noticedAfterMs: 3000,
        when: { stage: 1, attempt: 0, succeeded: Math.round(tasks * DONE_AT_LOSS) },
      },
    ],
  };
}

export const run: RunWorkload = ({ variant, tasks }) => clusterTrial(variant.scheduling, incident(tasks));
