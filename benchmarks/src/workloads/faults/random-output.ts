import { clusterTrial } from "../../clusters/cluster-trial.js";
import type { RunWorkload } from "../workload.js";
import { incident } from "./executor-loss.js";

/**
 * The incident's job, with a first stage that is random and does not say so. The executor dies later, when the middle
 * stage is complete, and the job holds its results, so that a rollback need not abort it.
 */
export const run: RunWorkload = ({ variant, tasks }) => {
  const plan = incident(tasks);
  const stages = plan.job.stages.map((stage) =>
    stage.id === 2 ? { ...stage, partitions: 2 * stage.partitions } : stage,
  );
  return clusterTrial(variant.scheduling, {
    ...plan,
    job: { id: 0, stages, holdsResults: true },
    randomStages: [0],
    faults: [
      {
        kind: "executorDies",
        executor: "2",
        noticedAfterMs: 3000,
        when: { stage: 2, attempt: 0, succeeded: 1 },
      },
    ],
  });
};
