import assert from "node:assert/strict";
import type { Aborted, Scheduling } from "@stagelab/scheduler";
import {
  type ClusterPlan,
  type ClusterRun,
  type ClusterWatchers,
  type ExecutorPlan,
  runCluster,
} from "@stagelab/simulator";
import type { Ending, Trial } from "../workloads/workload.js";
import { hungEnding } from "./hung.js";
import { executorAt } from "./instant-cluster.js";

export function oneCoreExecutor(index: number): ExecutorPlan {
  const { executor, host } = executorAt(index);
  return { id: executor, host, cores: 1 };
}

function abortDetail({ reason, stage, limit }: Aborted): string {
  if (reason === "indeterminate") return `stage ${stage} could not be rolled back`;
  return reason === "stageAttempts"
    ? `${limit} consecutive attempts of stage ${stage} ended in a fetch failure`
    : `a task of stage ${stage} failed ${limit} times`;
}

/** Checks that a job which says it has succeeded ran every partition. */
export function checkedEnding({ outcome, successes, violation }: ClusterRun): Ending {
  switch (outcome.kind) {
    case "succeeded":
      for (const [stage, counts] of successes) {
        assert.ok(!counts.includes(0), `partition ${counts.indexOf(0)} of stage ${stage} never ran`);
      }
      return violation ? { outcome: "wrong-result", detail: violation.reason } : { outcome: "finished" };
    case "hung":
      return hungEnding(outcome.hang);
    case "aborted":
      return { outcome: "aborted", detail: abortDetail(outcome) };
    case "crashed":
      return { outcome: "crashed", detail: outcome.message };
    default:
      return assert.fail(`the job was ${outcome.kind}`);
  }
}

/** Times a run of the virtual-time cluster. */
export function clusterTrial(scheduling: Scheduling, plan: ClusterPlan, watchers?: ClusterWatchers): Trial {
  const start = performance.now();
  const run = runCluster(scheduling, plan, watchers);
  const ms = performance.now() - start;
  return { ...checkedEnding(run), ms };
}
