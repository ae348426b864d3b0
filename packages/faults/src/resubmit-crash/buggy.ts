import { type Rollback, SchedulerCrash, type StageView } from "@stagelab/scheduler";
import { extend } from "../patch.js";
import { Layered } from "../rollback-rules.js";

/** `submitStage` picks the stage's oldest job. The check for results may abort that job, which is then looked up. */
class JobChosenFirst extends Layered {
  constructor(rules: Rollback) {
    super({}, rules);
  }

  override beforeAttempt(stage: StageView): void {
    const job = stage.oldestJob;
    super.beforeAttempt(stage);
    if (stage.isGone || stage.oldestJob === job) return;
    throw new SchedulerCrash(
      `stage ${stage.id} was being submitted for job ${job?.id}, which was aborted meanwhile`,
      "NoSuchElementException",
      "DAGScheduler.submitMissingTasks",
    );
  }
}

export const buggy = extend("rollback", (rules) => (dag) => new JobChosenFirst(rules(dag)));
