import { SchedulerCrash } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** The task scheduler throws if an earlier task set of the stage is not a zombie yet. */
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
