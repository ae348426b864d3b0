import { type Timeline, TimelineRecorder } from "@stagelab/report";
import { runCluster } from "@stagelab/simulator";
import { checkedEnding } from "../clusters/cluster-trial.js";
import { incident } from "../workloads/faults/executor-loss.js";
import type { Subject } from "../workloads/workload.js";
import { describeOutcome } from "./format.js";

/** The run of `executor-loss`, task by task. */
export function recordIncident({ variant, variantName, tasks }: Subject): Timeline {
  const plan = incident(tasks);
  const recorder = new TimelineRecorder();
  for (const { id } of plan.executors) recorder.executor(id);
  const result = runCluster(variant.scheduling, plan, { recorder });
  const ending = checkedEnding(result);
  return recorder.finish({
    title: variantName,
    summary: describeOutcome(ending),
    unit: "ms",
    end: result.endMs,
    ...(ending.outcome === "hung" && {
      hang: { since: result.endMs, label: `${ending.stranded} partitions are never launched` },
    }),
  });
}
