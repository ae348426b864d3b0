import { type Timeline, TimelineRecorder } from "@stagelab/report";
import { runCluster } from "@stagelab/simulator";
import { checkedEnding } from "./cluster-trial.js";
import { describeOutcome } from "./format.js";
import type { Subject } from "./workload.js";
import { incident } from "./workloads/executor-loss.js";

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
