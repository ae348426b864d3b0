import { assertEachRan, EXECUTORS } from "@stagelab/benchmarks";
import type { Contender } from "./comparison.js";

/** Runs the tasks 200 at a time. `perform` stands for a task's work. */
type RunQueue = (tasks: number, perform: (task: number) => void) => Promise<unknown>;

/** So few tasks wait at once that fastq reuses the objects that hold them. */
const SHORT_BACKLOG = 1000;
export const RING_MASK = 2 ** Math.ceil(Math.log2(EXECUTORS + 1)) - 1;

/** Callbacks, and no promise or turn of the event loop for a task. At most `backlog` tasks wait in the queue. */
export async function loadFastq(backlog = Number.POSITIVE_INFINITY): Promise<RunQueue> {
  const { default: fastq } = await import("fastq");
  return async (tasks, perform) => {
    // A ring, in launch order.
    const running = new Array<(error: null) => void>(RING_MASK + 1);
    let launched = 0;
    const queue = fastq<undefined, number>((task, done) => {
      perform(task);
      running[launched++ & RING_MASK] = done;
    }, EXECUTORS);
    let pushed = 0;
    for (let ended = 0; ended < tasks; ended++) {
      while (pushed < tasks && pushed - launched < backlog) queue.push(pushed++);
      (running[ended & RING_MASK] as (error: null) => void)(null);
    }
  };
}

async function loadPQueue(): Promise<RunQueue> {
  const { default: PQueue } = await import("p-queue");
  return (tasks, perform) => {
    const queue = new PQueue({ concurrency: EXECUTORS });
    for (let task = 0; task < tasks; task++) void queue.add(() => perform(task));
    return queue.onIdle();
  };
}

async function loadPGraph(): Promise<RunQueue> {
  const { PGraph } = await import("p-graph");
  return (tasks, perform) => {
    const nodes = new Map<string, object>();
    for (let task = 0; task < tasks; task++) nodes.set(String(task), {});
    return new PGraph(nodes, []).run({ concurrency: EXECUTORS, run: (id) => perform(Number(id)) });
  };
}

function timed(name: string, load: () => Promise<RunQueue>): Contender {
  return {
    name,
    versus: "stagelab",
    async run(tasks) {
      const runQueue = await load();
      const runs = new Uint8Array(tasks);
      const start = performance.now();
      await runQueue(tasks, (task) => {
        runs[task] = (runs[task] as number) + 1;
      });
      const ms = performance.now() - start;
      assertEachRan(runs, 1);
      return ms;
    },
  };
}

export const tunedFastq = timed("fastq, backlog of 1,000", () => loadFastq(SHORT_BACKLOG));
export const wholeJobFastq = timed("fastq, all queued", loadFastq);
export const wholeJobQueues = [wholeJobFastq, timed("p-queue", loadPQueue), timed("p-graph", loadPGraph)];
