// A thread of the executor, which runs on while a task keeps the main thread busy. A batch that outlasts a whole
// tick has met a slow task, so it takes back what waits behind that, and tells the driver the first such number.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { BATCH_END, NEXT_TASK, WATCHDOG_FD } from "../protocol/messages.js";

const TICK_MS = 20;

const claims = workerData as Int32Array;
let endAtLastTick = 0;

setInterval(() => {
  const next = Atomics.load(claims, NEXT_TASK);
  const end = Atomics.load(claims, BATCH_END);
  if (end === endAtLastTick && next < end && Atomics.compareExchange(claims, NEXT_TASK, next, end) === next) {
    writeSync(WATCHDOG_FD, `${next}\n`);
  }
  endAtLastTick = end;
}, TICK_MS);
