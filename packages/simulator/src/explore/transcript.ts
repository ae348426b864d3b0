import type { SchedulerEvent } from "@stagelab/scheduler";
import type { Watcher } from "../player/watcher.js";
import type { Step } from "../scenario/schema.js";
import { formatTask } from "../scenario/task-list.js";

function stepOf(event: SchedulerEvent): Step | undefined {
  switch (event.type) {
    case "offer":
      return { op: "offer", executor: event.executor, cores: event.cores };
    case "executorAdded":
      return { op: "add", executor: event.executor, host: event.host };
    case "executorLost":
      return {
        op: "lose",
        executor: event.executor,
        ...(event.reason !== "crash" && { reason: event.reason }),
      };
    case "workerRemoved":
      return { op: "removeWorker", host: event.host };
    case "timerFired":
      return { op: "resubmit" };
    case "queueHeld":
      return { op: event.held ? "pause" : "resume", queue: event.queue };
    case "jobSubmitted":
      return { op: "submit", job: event.job.id };
    case "jobCancelled":
      return { op: "cancel", job: event.job };
    case "outputsReleased":
      return undefined;
    case "taskEnded": {
      const { end } = event;
      const tasks = formatTask(event.task);
      if (end.kind !== "fetchFailed") return { op: end.kind === "succeeded" ? "succeed" : "fail", tasks };
      const blamed = end.blamed && { mapPartition: end.blamed.partition, executor: end.blamed.executor };
      return { op: "fetchFail", tasks, mapStage: end.mapStage, ...blamed };
    }
  }
}

/** Writes a run down as scenario steps, from just after the first job's submission. */
export class Transcript implements Watcher {
  readonly steps: Step[] = [];
  private started = false;

  event(event: SchedulerEvent): void {
    const step = stepOf(event);
    if (step && this.started) this.steps.push(step);
    this.started ||= event.type === "jobSubmitted";
  }
}
