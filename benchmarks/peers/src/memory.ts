import assert from "node:assert/strict";
import { EXECUTORS, InstantCluster, preferEach } from "@stagelab/benchmarks";
import { patched } from "@stagelab/variants";
import type { Comparison } from "./comparison.js";
import { loadFastq } from "./queues.js";

/** The heap and the contents of typed arrays, which lie outside it. */
function liveBytes(): number {
  assert.ok(globalThis.gc, "memory is measured under --expose-gc");
  // The second collection waits for the first to free its array buffers.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The larger of two moments: just after the first launches, and during the last ones. */
async function bytesPerTask(tasks: number, run: (perform: () => void) => unknown): Promise<number> {
  const idle = liveBytes();
  let peak = 0;
  let performed = 0;
  await run(() => {
    performed++;
    if (performed === EXECUTORS + 1 || performed === tasks) peak = Math.max(peak, liveBytes());
  });
  assert.equal(performed, tasks);
  return (peak - idle) / tasks;
}

function runStage(tasks: number): Promise<number> {
  const cluster = new InstantCluster(patched.scheduling);
  const stages = [{ id: 0, partitions: tasks, preferredLocations: preferEach(EXECUTORS) }];
  return bytesPerTask(tasks, (perform) => {
    cluster.submit({ id: 0, stages });
    cluster.drain(({ size }) => {
      for (let row = 0; row < size; row++) perform();
    });
  });
}

async function runFastq(tasks: number): Promise<number> {
  const runQueue = await loadFastq();
  return bytesPerTask(tasks, (perform) => runQueue(tasks, perform));
}

export const memoryComparison: Comparison = {
  name: "memory",
  summary: "tasks held in memory",
  unit: "bytes a task",
  size: 200_000,
  smallSize: 20_000,
  contenders: [
    { name: "stagelab", run: runStage },
    { name: "fastq", versus: "stagelab", run: runFastq },
  ],
  notes: [
    "Live memory after a collection, typed arrays included, at the start or the end, whichever is more.",
    "fastq holds every task here, as stagelab must. On a short backlog its memory does not grow with the job.",
  ],
};
