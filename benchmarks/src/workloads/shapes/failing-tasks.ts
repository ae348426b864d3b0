import type { TaskEnd } from "@stagelab/scheduler";
import { assertEachRan, InstantCluster } from "../../clusters/instant-cluster.js";
import type { RunWorkload } from "../workload.js";

/** One short of the default limit. */
const FAILURES = 3;
const FAILED: TaskEnd = { kind: "failed" };

export const run: RunWorkload = ({ variant, tasks }) => {
  const cluster = new InstantCluster(variant.scheduling);
  const runs = new Uint8Array(tasks);
  const start = performance.now();
  cluster.submit({ id: 0, stages: [{ id: 0, partitions: tasks }] });
  const ending = cluster.drain(({ size, partition }) => {
    for (let row = 0; row < size; row++) {
      if ((runs[partition[row] as number] as number)++ < FAILURES) cluster.fail(row, FAILED);
    }
  });
  const ms = performance.now() - start;
  if (ending.outcome === "finished") assertEachRan(runs, FAILURES + 1);
  return { ...ending, ms };
};
