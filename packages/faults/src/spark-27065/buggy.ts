import { SchedulerCrash } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** The task scheduler insists that the earlier task sets are zombies already. */
export const buggy = replace({
  retireTaskSets(earlier) {
    const live = earlier.find((set) => !set.isZombie);
    if (!live) return;
    throw new SchedulerCrash(
      `more than one active task set for stage ${live.stage.id}: attempt ${live.attempt} is still live`,
      "IllegalStateException",
      "TaskSchedulerImpl.submitTasks",
    );
  },
});
