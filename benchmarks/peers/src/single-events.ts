import assert from "node:assert/strict";
import { assertEachRan, EXECUTORS } from "@stagelab/benchmarks";
import { Scheduler, type SchedulerEvent, type Task } from "@stagelab/scheduler";
import { patched } from "@stagelab/variants";
import type { Contender } from "./comparison.js";
import { RING_MASK } from "./queues.js";

/** Drives the scheduler as its README does: one event for each task's end, and one to offer the core that it freed. */
export const singleEvents: Contender = {
  name: "stagelab",
  run(tasks) {
    const scheduler = new Scheduler(patched.scheduling);
    const runs = new Uint8Array(tasks);
    // A ring, in launch order.
    const running = new Array<Task>(RING_MASK + 1);
    let launched = 0;
    let outcome: string | undefined;
    const send = (event: SchedulerEvent): void => {
      for (const command of scheduler.handle(event)) {
        if (command.type === "launch") {
          (runs[command.task.partition] as number)++;
          running[launched++ & RING_MASK] = command.task;
        } else if (command.type === "jobEnded") outcome = command.outcome.kind;
      }
    };
    const executors = Array.from({ length: EXECUTORS }, (_, index) => String(index));
    for (const executor of executors) send({ type: "executorAdded", executor, host: `host-${executor}` });

    const start = performance.now();
    send({ type: "jobSubmitted", job: { id: 0, stages: [{ id: 0, partitions: tasks }] } });
    for (const executor of executors) send({ type: "offer", executor, cores: 1 });
    for (let ended = 0; ended < launched; ended++) {
      const task = running[ended & RING_MASK] as Task;
      send({ type: "taskEnded", task, end: { kind: "succeeded" } });
      send({ type: "offer", executor: task.executor, cores: 1 });
    }
    const ms = performance.now() - start;

    assert.equal(outcome, "succeeded");
    assertEachRan(runs, 1);
    return ms;
  },
};
