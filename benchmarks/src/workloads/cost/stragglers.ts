import assert from "node:assert/strict";
import { OfferBatch, Scheduler, TaskBatch } from "@stagelab/scheduler";
import { executorAt } from "../../clusters/instant-cluster.js";
import type { RunWorkload } from "../workload.js";

const [HEALTHY, SLOW] = [0, 1];
const USUAL_TASK_MS = 1000;
const SETTINGS = { speculation: true, speculationQuantile: 0.75, speculationMultiplier: 1.5 };

/** A quarter of a stage runs on a slow host. Times the check that finds those tasks, and the launch of their copies. */
export const run: RunWorkload = ({ variant, tasks }) => {
  const stragglers = Math.floor(tasks / 4);
  const scheduler = new Scheduler(variant.scheduling, { settings: SETTINGS });
  const launchOn = (executor: number, cores: number): TaskBatch => {
    const offers = new OfferBatch();
    const launched = new TaskBatch(cores);
    offers.add(executor, cores);
    scheduler.offer(offers, launched);
    return launched;
  };
  for (const index of [HEALTHY, SLOW]) scheduler.handle({ type: "executorAdded", ...executorAt(index) });
  scheduler.handle({ type: "jobSubmitted", job: { id: 0, stages: [{ id: 0, partitions: tasks }] } });
  launchOn(SLOW, stragglers);
  const usual = launchOn(HEALTHY, tasks - stragglers);
  scheduler.handle({ type: "clockAdvanced", now: USUAL_TASK_MS });
  scheduler.succeed(usual);
  scheduler.handle({ type: "clockAdvanced", now: 2 * USUAL_TASK_MS });

  const start = performance.now();
  scheduler.handle({ type: "timerFired" });
  const copies = launchOn(HEALTHY, stragglers);
  const ms = performance.now() - start;

  const ended = scheduler.succeed(copies).some(({ type }) => type === "jobEnded");
  assert.ok(ended, `${copies.size} copies of ${stragglers} stragglers did not end the job`);
  return { outcome: "finished", ms };
};
