import { baseline, CopiesRunning } from "@stagelab/baseline";
import { fixPendingTasks } from "@stagelab/fix-pending-tasks";
import { fixPipe } from "@stagelab/fix-pipe";
import { fixStageAttempts } from "@stagelab/fix-stage-attempts";
import type { CopyState, Scheduling, Variant } from "@stagelab/scheduler";
import { withScheduling } from "./compose.js";

/** Upstream's fix for SPARK-30325 spares a running copy. One that failed earlier is still taken off twice. */
class CopiesRunningSparingLive extends CopiesRunning {
  override lost(task: number, copy: CopyState): boolean {
    return copy !== "running" && super.lost(task, copy);
  }
}

/** The changes in 4.1.2 that are improvements with no fault of their own. */
export const improvementsOf412 = {
  successResetsFailures: true,
  ignoresResultOfEndedTask: true,
  lostFilesHaveOwnEpoch: true,
  lostWorkerDropsHost: true,
  emptyStageRaisesEpoch: true,
} as const satisfies Partial<Scheduling>;

export const spark241: Variant = fixPendingTasks(fixPipe(fixStageAttempts(baseline)));

export const spark246: Variant = withScheduling(spark241, {
  finishedPartitions: undefined,
  taskCopies: (tasks) => new CopiesRunningSparingLive(tasks),
});

export const spark412: Variant = withScheduling(spark246, {
  ...improvementsOf412,
  crossMarking: "queued",
  leftoverTasks: "killActiveStages",
});
