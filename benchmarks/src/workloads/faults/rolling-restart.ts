import assert from "node:assert/strict";
import type { ClusterFault, ClusterPlan } from "@stagelab/simulator";
import { clusterTrial, oneCoreExecutor } from "../../clusters/cluster-trial.js";
import type { RunWorkload } from "../workload.js";

export const TASKS = 1000;
const EXECUTORS = 10;
const RESTARTS = 6;

/** Each attempt gets through 100 tasks before the next executor restarts, and takes its map outputs along. */
function restart(attempt: number): ClusterFault[] {
  const when = { stage: 1, attempt, succeeded: 100 };
  return [
    { when, kind: "executorDies", executor: String(attempt), noticedAfterMs: 3000 },
    { when, kind: "executorJoins", executor: oneCoreExecutor(EXECUTORS + attempt) },
  ];
}

const plan: ClusterPlan = {
  job: {
    id: 0,
    stages: [
      { id: 0, partitions: 2 * EXECUTORS },
      { id: 1, partitions: TASKS, parents: [0] },
    ],
  },
  executors: Array.from({ length: EXECUTORS }, (_, index) => oneCoreExecutor(index)),
  settings: { maxConsecutiveAttempts: 20 },
  seed: 1,
  taskMs: { min: 500, max: 1500 },
  faults: Array.from({ length: RESTARTS }, (_, attempt) => restart(attempt)).flat(),
};

export const run: RunWorkload = ({ variant }) => {
  let failed = 0;
  const trial = clusterTrial(variant.scheduling, plan, {
    observer: (note) => {
      if (note.type === "stageEnded" && note.how === "fetchFailed") failed++;
    },
  });
  if (trial.outcome === "finished") {
    assert.ok(failed === RESTARTS, `${failed} attempts ended in a fetch failure, not ${RESTARTS}`);
  }
  return trial;
};
