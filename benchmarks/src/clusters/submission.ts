import assert from "node:assert/strict";
import type { Scheduling, StageSpec } from "@stagelab/scheduler";
import type { Trial } from "../workloads/workload.js";
import { executorAt, InstantCluster } from "./instant-cluster.js";

/** Times one stage from the job's arrival until its first task has launched. */
export function timeSubmission(scheduling: Scheduling, stage: StageSpec): Trial {
  const { scheduler } = new InstantCluster(scheduling);
  const { executor } = executorAt(0);
  const start = performance.now();
  scheduler.handle({ type: "jobSubmitted", job: { id: 0, stages: [stage] } });
  const [first] = scheduler.handle({ type: "offer", executor, cores: 1 });
  const ms = performance.now() - start;

  assert.ok(first?.type === "launch", "the first offer launched nothing");
  const [set] = scheduler.taskSets();
  assert.ok(set?.partitions.length === stage.partitions, "the task set lacks some of the stage's tasks");
  const preferred = stage.preferredLocations?.(first.task.partition)?.[0]?.executor ?? executor;
  assert.ok(preferred === executor, "the first task launched away from the executor that it prefers");
  return { outcome: "finished", ms };
}
