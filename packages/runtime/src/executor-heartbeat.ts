// A thread of the executor, which runs on while a task keeps the main thread busy. It writes lines to the driver:
// an empty one for a heartbeat, or the number of the first task that it has taken back from the current batch.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { BATCH_END, HEARTBEAT_FD, type HeartbeatData, NEXT_TASK } from "./protocol.js";

const TICK_MS = 20;

const { claims, intervalMs } = workerData as HeartbeatData;
let endAtLastTick = 0;

/** A batch that outlasts a whole tick has met a slow task. Other executors can run what waits behind it. */
function takeBackWaitingTasks(): void {
  const next = Atomics.load(claims, NEXT_TASK);
  const end = Atomics.load(claims, BATCH_END);
  if (end === endAtLastTick && next < end && Atomics.compareExchange(claims, NEXT_TASK, next, end) === next) {
    writeSync(HEARTBEAT_FD, `${next}\n`);
  }
  endAtLastTick = end;
}

setInterval(takeBackWaitingTasks, TICK_MS);
setInterval(() => writeSync(HEARTBEAT_FD, "\n"), intervalMs);
writeSync(HEARTBEAT_FD, "\n");
