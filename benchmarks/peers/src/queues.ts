import { assertEachRan, EXECUTORS } from "@stagelab/benchmarks";
import type { Contender } from "./comparison.js";

/** Queues every task, then runs them 200 at a time. `perform` stands for a task's work. */
type RunQueue = (tasks: number, perform: (task: number) => void) => Promise<unknown>;

/** Callbacks, and no promise or turn of the event loop for a task: the same loop that drives stagelab. */
export async function loadFastq(): Promise<RunQueue> {
  const { default: fastq } = await import("fastq");
  return async (tasks, perform) => {
    let running: ((error: null) => void)[] = [];
    const queue = fastq<undefined, number>((task, done) => {
      perform(task);
      running.push(done);
    }, EXECUTORS);
    for (let task = 0; task < tasks; task++) queue.push(task);
    while (running.length > 0) {
      const round = running;
      running = [];
      for (const done of round) done(null);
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

export const queues = [timed("fastq", loadFastq), timed("p-queue", loadPQueue), timed("p-graph", loadPGraph)];
