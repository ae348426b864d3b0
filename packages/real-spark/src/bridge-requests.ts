import {
  formatCount,
  type Location,
  type Offer,
  type SchedulerEvent,
  type StageSpec,
  type Task,
  type TaskEnd,
  type TimerPurpose,
} from "@stagelab/scheduler";
import { Labels, type Setup } from "@stagelab/simulator";
import { CannotPlay } from "./compile.js";

/** Each event looks at every map output, so the time grows with the square of this. */
const MOST_PARTITIONS = 50_000;

/** What only the run so far can tell about an event. */
interface RunState {
  /** Spark's task id. */
  idOf(task: Task): number;
  purposeOf(timer: number | undefined): TimerPurpose | undefined;
}

export const offersIn = (event: SchedulerEvent): readonly Offer[] =>
  event.type === "offerRound" ? event.offers : event.type === "offer" ? [event] : [];

/** Puts the model's words into those of recorder/Bridge.scala, under names that are safe to give to Spark. */
export class BridgeRequests {
  /** The model's name of each executor that files have migrated to, by Spark's. */
  readonly migrationTargets = new Map<string, string>();
  private readonly labels = new Labels(true);
  private now = 0;

  setup({ conf, racks = {} }: Setup): object {
    return {
      conf,
      racks: Object.fromEntries(Object.entries(racks).map(([host, rack]) => [this.labels.host(host), rack])),
    };
  }

  /** Undefined for an event that Spark need not hear of. */
  of(event: SchedulerEvent, run: RunState): object | undefined {
    const { labels } = this;
    switch (event.type) {
      case "jobSubmitted": {
        const { stages, mapStageOnly } = event.job;
        return { op: "submit", stages: this.stages(stages), stage: stages.at(-1)?.id, mapStageOnly };
      }
      case "jobCancelled":
        return { op: "cancel", job: event.job };
      case "offer":
      case "offerRound":
        return {
          op: "offer",
          offers: offersIn(event).map(({ executor, cores }) => [labels.executor(executor), cores]),
          allFree: event.allFree,
        };
      case "executorDecommissioning":
        return labels.place({ op: "decommission", executor: event.executor });
      case "filesMigrated":
        this.migrationTargets.set(labels.executor(event.to), event.to);
        return { op: "migrate", to: labels.executor(event.to), tasks: event.tasks.map(run.idOf) };
      case "taskEnded":
        return this.taskEnd(run.idOf(event.task), event.end);
      case "executorAdded":
        return labels.place({ op: "add", executor: event.executor, host: event.host });
      case "executorLost":
        return labels.place({ op: "lose", executor: event.executor, reason: event.reason });
      case "workerRemoved":
        return labels.place({ op: "removeWorker", host: event.host });
      case "queueHeld":
        return { op: "hold", queue: event.queue, held: event.held };
      case "clockAdvanced": {
        const ms = event.now - this.now;
        this.now = event.now;
        return { op: "advance", ms };
      }
      case "timerFired": {
        const purpose = run.purposeOf(event.timer);
        return purpose === "localityWait"
          ? undefined
          : { op: purpose === "resubmit" ? "resubmit" : "speculate" };
      }
      case "outputsReleased":
        return undefined;
    }
  }

  private stages(stages: readonly StageSpec[]): object[] {
    if (stages.reduce((sum, { partitions }) => sum + partitions, 0) > MOST_PARTITIONS) {
      throw new CannotPlay(`a job on real Spark may have at most ${formatCount(MOST_PARTITIONS)} partitions`);
    }
    return stages.map(({ id, partitions, parents, preferredLocations, indeterminate, barrier }) => {
      const prefs: Record<number, Location[] | undefined> = {};
      for (let partition = 0; preferredLocations && partition < partitions; partition++) {
        prefs[partition] = preferredLocations(partition)?.map((place) => this.labels.place(place));
      }
      return { id, partitions, parents, prefs, indeterminate, barrier };
    });
  }

  private taskEnd(task: number, end: TaskEnd): object {
    if (end.kind === "succeeded") return { op: end.kind, task, checksum: end.checksum };
    if (end.kind !== "fetchFailed") return { op: end.kind, task };
    const { mapStage, blamed } = end;
    const executor = blamed && this.labels.executor(blamed.executor);
    return { op: end.kind, task, mapStage, mapPartition: blamed?.partition, executor };
  }
}
