import assert from "node:assert/strict";
import type { JobSpec, Scheduling } from "@stagelab/scheduler";
import type { Trial } from "../workloads/workload.js";
import { assertEachRan, InstantCluster } from "./instant-cluster.js";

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
  let round = 0;
  const cluster = new InstantCluster(scheduling);

  const start = performance.now();
  for (const job of jobs) cluster.submit(job);
  const ending = cluster.drain(({ size, stage: stages, partition }) => {
    round++;
    for (let row = 0; row < size; ) {
      const stage = stages[row] as number;
      const first = firstTask[stage] as number;
      ended[stage] = round;
      if (began[stage] === 0) began[stage] = round;
      for (; row < size && stages[row] === stage; row++)
        (runs[first + (partition[row] as number)] as number)++;
    }
  });
  const ms = performance.now() - start;

  if (ending.outcome !== "finished") return { ...ending, ms };
  assertEachRan(runs, 1);
  for (const { id, parents = [] } of stages) {
    const late = parents.find((parent) => (ended[parent] as number) >= (began[id] as number));
    assert.ok(late === undefined, `stage ${id} began before its parent, stage ${late}, had ended`);
  }
  return { ...ending, ms };
}
