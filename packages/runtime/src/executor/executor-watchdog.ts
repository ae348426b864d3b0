// A thread of the executor, which runs on while a task keeps the main thread busy. A batch that outlasts a whole
// tick has met a slow task, so it takes back what waits behind that, and tells the driver the first such number.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import type { Claims } from "./batch-runner.js";

const TICK_MS = 20;

const { nextTask, batchEnd, fd } = workerData as Claims;
let endAtLastTick = 0;

setInterval(() => {
  const next = Atomics.load(nextTask, 0);
  const end = Atomics.load(batchEnd, 0);
  if (end === endAtLastTick && next < end && Atomics.compareExchange(nextTask, 0, next, end) === next)
    writeSync(fd, `${next}\n`);
  endAtLastTick = end;
}, TICK_MS);
