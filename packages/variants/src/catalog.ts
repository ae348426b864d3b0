import { baseline } from "@stagelab/baseline";
import { fixFinishedPartitions } from "@stagelab/fix-finished-partitions";
import { fixPendingTasks } from "@stagelab/fix-pending-tasks";
import { fixPipe } from "@stagelab/fix-pipe";
import { fixStageAttempts } from "@stagelab/fix-stage-attempts";
import { fixTaskCopies } from "@stagelab/fix-task-copies";
import type { Variant } from "@stagelab/scheduler";
import { withScheduling } from "./compose.js";
import { improvementsOf412, spark241, spark246, spark412 } from "./spark-releases.js";

export const patched: Variant = withScheduling(fixFinishedPartitions(fixTaskCopies(spark241)), {
  ...improvementsOf412,
  leftoverTasks: "killAll",
  ignoresRequeueOfOldAttempt: true,
  recoversFromIgnoredAbort: true,
});

export const variants = {
  baseline,
  "fix-finished-partitions": fixFinishedPartitions(baseline),
  "fix-pending-tasks": fixPendingTasks(baseline),
  "fix-pipe": fixPipe(baseline),
  "fix-stage-attempts": fixStageAttempts(baseline),
  "fix-task-copies": fixTaskCopies(baseline),
  "spark-2.4.1": spark241,
  "spark-2.4.6": spark246,
  "spark-4.1.2": spark412,
  patched,
} as const satisfies Record<string, Variant>;

export type VariantName = keyof typeof variants;

export const variantSummaries: Record<VariantName, string> = {
  baseline: "2.4.1's scheduling, with the old pending lists, the old pipe and a fixed limit of 4 attempts",
  "fix-finished-partitions": "baseline, forgetting a finished partition when its output stops counting",
  "fix-pending-tasks": "baseline, adding pending tasks with no scan",
  "fix-pipe": "baseline, with a pipe that hands its errors to the task",
  "fix-stage-attempts": "baseline, with the limit on fetch-failed attempts as a setting",
  "fix-task-copies": "baseline, counting each running copy once",
  "spark-2.4.1": "a model of that release, held to its recordings",
  "spark-2.4.6": "a model of that release, held to its recordings",
  "spark-4.1.2": "a model of that release, held to its recordings",
  patched: "all five fixes and the later improvements; the default",
};
