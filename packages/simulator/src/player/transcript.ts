import type { SchedulerEvent } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { Watcher } from "../harness/watcher.js";
import { withCores } from "../scenario/offers.js";
import type { Step } from "../scenario/schema.js";
import { formatTask } from "../scenario/task-list.js";

const END_OPS = { succeeded: "succeed", failed: "fail", killed: "killed" } as const;

/** Writes a run down as scenario steps, from just after the first job's submission. */
export class Transcript implements Watcher {
  readonly steps: Step[] = [];
  private started = false;
  private now = 0;

  event(event: SchedulerEvent, harness: Harness): void {
    const step = this.started && this.stepOf(event, harness);
    if (step) this.steps.push(step);
    this.started ||= event.type === "jobSubmitted";
  }

  died(executor: string): void {
    this.steps.push({ op: "die", executor });
  }

  private stepOf(event: SchedulerEvent, { runs, timers }: Harness): Step | undefined {
    switch (event.type) {
      case "offer":
        return {
          op: "offer",
          executor: event.executor,
          cores: event.cores,
          ...(event.allFree && { allFree: true }),
        };
      case "offerRound":
        return withCores(
          event,
          event.offers.map(({ executor, cores }) => [executor, cores]),
        );
      case "executorDecommissioning":
        return { op: "decommission", executor: event.executor };
      case "filesMigrated":
        return { op: "migrate", executor: event.executor, to: event.to };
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
      case "timerFired": {
        // One `resubmit` step fires every resubmit timer, so write it only when the last of them fires.
        const armed = timers.filter(({ purpose }) => purpose === "resubmit");
        return armed.length === 1 && armed[0]?.timer === event.timer ? { op: "resubmit" } : undefined;
      }
      case "clockAdvanced": {
        const ms = event.now - this.now;
        this.now = event.now;
        return { op: "advance", ms };
      }
      case "queueHeld":
        return { op: event.held ? "pause" : "resume", queue: event.queue };
      case "jobSubmitted":
        return { op: "submit", job: event.job.id };
      case "jobCancelled":
        return { op: "cancel", job: event.job };
      case "outputsReleased":
        return undefined;
      case "taskEnded": {
        const { task, end } = event;
        const tasks = formatTask(task);
        const on = runs.find(task)?.task === task ? undefined : { on: task.executor };
        if (end.kind !== "fetchFailed") return { op: END_OPS[end.kind], tasks, ...on };
        const blamed = end.blamed && { mapPartition: end.blamed.partition, executor: end.blamed.executor };
        return { op: "fetchFail", tasks, mapStage: end.mapStage, ...blamed, ...on };
      }
    }
  }
}
