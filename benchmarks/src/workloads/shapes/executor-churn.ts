import assert from "node:assert/strict";
import { InstantCluster } from "../../clusters/instant-cluster.js";
import type { RunWorkload } from "../workload.js";

const TASKS_PER_EXECUTOR = 20;

/** While a map stage runs, each of the first executors is preempted in turn, and a new one takes its place. */
export const run: RunWorkload = ({ variant, tasks }) => {
  const executors = Math.floor(tasks / TASKS_PER_EXECUTOR);
  const cluster = new InstantCluster(variant.scheduling, executors);
  const holders = new Int32Array(tasks - 1).fill(-1);
  const stages = [
    { id: 0, partitions: holders.length },
    { id: 1, partitions: 1, parents: [0] },
  ];
  let ended = 0;
  let lost = 0;

  const start = performance.now();
  cluster.submit({ id: 0, stages });
  const ending = cluster.drain(({ size, stage, partition, executor }) => {
    for (let row = 0; row < size; row++) {
      if (stage[row] === 0) holders[partition[row] as number] = executor[row] as number;
    }
    ended += size;
    for (; lost < Math.min(executors, Math.floor(ended / TASKS_PER_EXECUTOR)); lost++) {
      cluster.preempt(lost);
      cluster.add();
    }
  });
  const ms = performance.now() - start;

  if (ending.outcome === "finished") {
    assert.ok(lost === executors, `only ${lost} of ${executors} executors were lost`);
    const partition = holders.findIndex((holder) => holder < lost);
    assert.ok(partition < 0, `the job ended without a live output for partition ${partition}`);
  }
  return { ...ending, ms };
};
