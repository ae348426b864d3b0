import assert from "node:assert/strict";
import { type Workload, workloads } from "@stagelab/benchmarks";
import { type VariantName, variants } from "@stagelab/variants";
import type { Comparison, Contender } from "./comparison.js";
import { tunedFastq, wholeJobFastq, wholeJobQueues } from "./queues.js";
import { singleEvents } from "./single-events.js";

const SIZES = { size: 200_000, smallSize: 20_000 };

/** The workload of `stagelab bench`. */
export function stagelab(name: string, variantName: VariantName = "patched"): Contender {
  return {
    name: "stagelab",
    async run(tasks) {
      const { run } = await (workloads.find((workload) => workload.name === name) as Workload).load();
      const { outcome, ms } = await run({ variant: variants[variantName], variantName, tasks });
      assert.equal(outcome, "finished");
      return ms;
    },
  };
}

const submission = (name: string, summary: string): Comparison => ({
  name,
  summary,
  unit: "ms",
  ...SIZES,
  contenders: [stagelab(name)],
  notes: [],
});

export const submitComparison = submission("submit", "tasks submitted");
export const submitLocalComparison = submission("submit-local", "tasks submitted, with preferences");

export const scheduleComparison: Comparison = {
  name: "schedule",
  summary: "tasks with no preferences scheduled to the end, 200 at a time",
  unit: "ms",
  ...SIZES,
  contenders: [stagelab("schedule"), tunedFastq, ...wholeJobQueues],
  notes: [
    "fastq is fastest on a short backlog, where it reuses its objects. It uses callbacks, and p-queue and " +
      "p-graph only a promise for each task. None keeps a task's attempts or failures, as stagelab does.",
  ],
};

export const handleComparison: Comparison = {
  name: "handle",
  summary: "tasks with no preferences scheduled to the end, one event at a time",
  unit: "ms",
  ...SIZES,
  contenders: [singleEvents, tunedFastq, wholeJobFastq],
  notes: ["For each task, stagelab checks two events and makes a command. fastq makes two calls."],
};

export const completeComparison: Comparison = {
  name: "complete",
  summary: "tasks with preferences scheduled to the end, 200 at a time",
  unit: "ms",
  ...SIZES,
  contenders: [stagelab("complete"), tunedFastq],
  notes: ["fastq does less: it has no placement."],
};
