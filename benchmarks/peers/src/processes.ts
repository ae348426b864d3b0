import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { type Progress, runJob } from "@stagelab/runtime";
import type { Comparison, Contender } from "./comparison.js";
import { peakMegabytes } from "./peak-memory.js";
import job from "./processes-job.js";
import type { Chunk } from "./processes-task.js";

const WORKERS = 2;
const CHUNK = 1000;
/** So that a worker never waits for its next chunk. */
const PER_WORKER = 8;

interface Pool {
  run(chunk: Chunk): Promise<number[]>;
  destroy(): Promise<unknown>;
}

async function timed(tasks: number, run: () => Promise<number[]>): Promise<number> {
  // tinypool gives its workers no environment. With this variable, Node 20 takes three times as long to start.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const startedAt = performance.now();
  const results = await run();
  const ms = performance.now() - startedAt;
  assert(results.length === tasks && results.every((result, index) => result === 2 * index), "wrong results");
  return ms;
}

const onStagelab = (tasks: number, durations: number[] = []): Promise<number> =>
  timed(tasks, () => runJob(job, { params: { kind: "tasks", tasks, durations }, executors: WORKERS }));

function onPool(tasks: number, start: () => Pool): Promise<number> {
  return timed(tasks, async () => {
    const pool = start();
    const chunks: Promise<number[]>[] = [];
    for (let first = 0; first < tasks; first += CHUNK)
      chunks.push(pool.run([first, Math.min(first + CHUNK, tasks)]));
    const results = ([] as number[]).concat(...(await Promise.all(chunks)));
    await pool.destroy();
    return results;
  });
}

const poolOptions = () => ({
  filename: createRequire(import.meta.url).resolve("#processes-task"),
  minThreads: WORKERS,
  maxThreads: WORKERS,
  concurrentTasksPerWorker: PER_WORKER,
});

const tinypool = (name: string, runtime: "child_process" | "worker_threads"): Contender => ({
  name,
  versus: "stagelab",
  async run(tasks) {
    const { Tinypool } = await import("tinypool");
    return onPool(tasks, () => new Tinypool({ ...poolOptions(), runtime }));
  },
});

export const processesComparison: Comparison = {
  name: "processes",
  summary: "trivial tasks on 2 workers",
  unit: "ms",
  size: 200_000,
  smallSize: 2000,
  contenders: [
    { name: "stagelab", run: (tasks) => onStagelab(tasks) },
    tinypool("tinypool, processes", "child_process"),
    tinypool("tinypool, threads", "worker_threads"),
    {
      name: "piscina, threads",
      versus: "stagelab",
      async run(tasks) {
        const { Piscina } = await import("piscina");
        return onPool(tasks, () => new Piscina(poolOptions()));
      },
    },
  ],
  notes: [
    `Start-up and shut-down are included, without NODE_EXTRA_CA_CERTS. The pools get chunks of ${CHUNK} tasks, ${PER_WORKER} at a time to a worker.`,
    "A pool knows only the chunks; stagelab tracks and retries each task. Threads are not like for like: they share a process, and die with it.",
  ],
};

/** From 50 to 500 ms, in a scattered order. */
const unevenDurations = (tasks: number): number[] =>
  Array.from({ length: tasks }, (_, index) => 50 + ((index * 283) % 451));

export const unevenComparison: Comparison = {
  name: "uneven-tasks",
  summary: "tasks of 50-500 ms on 2 processes",
  unit: "ms",
  size: 40,
  smallSize: 3,
  contenders: [
    {
      name: "ideal",
      computed: true,
      run: (tasks) => unevenDurations(tasks).reduce((sum, ms) => sum + ms) / WORKERS,
    },
    { name: "stagelab", versus: "ideal", run: (tasks) => onStagelab(tasks, unevenDurations(tasks)) },
  ],
  notes: ["The ideal is computed: half the sum of the durations. stagelab's time includes its start-up."],
};

/** Checks the bytes that arrive, and that there is one file for each map task. Returns the time. */
async function shuffle(width: number, bytes: number): Promise<number> {
  const directories: string[] = [];
  let files = 0;
  const onProgress = (event: Progress): void => {
    if (event.type === "executorStarted") directories.push(event.directory);
    if (event.type === "stageStarted")
      files = directories.flatMap((directory) => readdirSync(directory)).length;
  };
  const startedAt = performance.now();
  const received = await runJob(job, {
    params: { kind: "shuffle", width, bytes },
    executors: WORKERS,
    onProgress,
  });
  const ms = performance.now() - startedAt;
  assert.deepEqual({ received, files }, { received: Array(width).fill(width * bytes), files: width });
  return ms;
}

export const wideShuffleComparison: Comparison = {
  name: "wide-shuffle",
  summary: "map tasks, each with a record for as many reducers",
  unit: "ms",
  size: 1000,
  smallSize: 20,
  contenders: [{ name: "stagelab", run: (width) => shuffle(width, 8) }],
  notes: ["The run checks that each map task makes one file. No peer has a shuffle."],
};

async function driverMemory(megabytes: number): Promise<number> {
  const width = 32;
  await shuffle(width, Math.round((megabytes * 2 ** 20) / width ** 2));
  return peakMegabytes();
}

export const shuffleMemoryComparison: Comparison = {
  name: "shuffle-memory",
  summary: "MB through a shuffle",
  unit: "MB",
  size: 1024,
  smallSize: 10,
  contenders: [
    { name: "a tenth of the data", run: (megabytes) => driverMemory(megabytes / 10) },
    { name: "stagelab", versus: "a tenth of the data", run: driverMemory },
  ],
  notes: ["The peak resident size of the driver's process."],
};
