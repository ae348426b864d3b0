import assert from "node:assert/strict";
import type { JobSpec, Scheduling } from "@stagelab/scheduler";
import type { Trial } from "../workloads/workload.js";
import { assertEachRan, InstantCluster, SUCCEEDED } from "./instant-cluster.js";

/**
 * Times jobs from their arrival to their end, and checks that each task ran once, after its stage's parents.
 * The stages of all the jobs together must be numbered from 0, in order.
 */
export function timeJobs(scheduling: Scheduling, jobs: readonly JobSpec[]): Trial {
  const stages = jobs.flatMap((job) => job.stages);
  const firstTask = new Uint32Array(stages.length + 1);
  for (const { id, partitions } of stages) firstTask[id + 1] = (firstTask[id] as number) + partitions;
  const runs = new Uint8Array(firstTask[stages.length] as number);
  const began = new Uint32Array(stages.length);
  const ended = new Uint32Array(stages.length);
  let step = 0;
  const cluster = new InstantCluster(scheduling);

  const start = performance.now();
  for (const job of jobs) cluster.submit(job);
  const ending = cluster.drain(({ stage, partition }) => {
    const task = (firstTask[stage] as number) + partition;
    runs[task] = (runs[task] as number) + 1;
    ended[stage] = ++step;
    if (began[stage] === 0) began[stage] = step;
    return SUCCEEDED;
  });
  const ms = performance.now() - start;

  if (ending.outcome !== "finished") return { ...ending, ms };
  assertEachRan(runs, 1);
  for (const { id, parents = [] } of stages) {
    const late = parents.find((parent) => (ended[parent] as number) > (began[id] as number));
    assert.ok(late === undefined, `stage ${id} began before its parent, stage ${late}, had ended`);
  }
  return { ...ending, ms };
}
