import { formatCount, type Location, type StageSpec, type TaskEnd } from "@stagelab/scheduler";
import { Labels, type Setup } from "@stagelab/simulator";
import { CannotPlay } from "./compile.js";

/** Each event looks at every map output, so the time grows with the square of this. */
const MOST_PARTITIONS = 50_000;

/** Puts the model's words into those of recorder/Bridge.scala, under names that are safe to give to Spark. */
export class BridgeRequests {
  readonly labels = new Labels(true);

  setup({ conf, racks = {} }: Setup): object {
    return {
      conf,
      racks: Object.fromEntries(Object.entries(racks).map(([host, rack]) => [this.labels.host(host), rack])),
    };
  }

  stages(stages: readonly StageSpec[]): object[] {
    if (stages.reduce((sum, { partitions }) => sum + partitions, 0) > MOST_PARTITIONS) {
      throw new CannotPlay(`a job on real Spark may have at most ${formatCount(MOST_PARTITIONS)} partitions`);
    }
    return stages.map(({ id, partitions, parents, preferredLocations, indeterminate }) => {
      const prefs: Record<number, Location[] | undefined> = {};
      for (let partition = 0; preferredLocations && partition < partitions; partition++) {
        prefs[partition] = preferredLocations(partition)?.map((place) => this.labels.place(place));
      }
      return { id, partitions, parents, prefs, indeterminate };
    });
  }

  taskEnd(task: number, end: TaskEnd): object {
    if (end.kind === "succeeded") return { op: end.kind, task, checksum: end.checksum };
    if (end.kind !== "fetchFailed") return { op: end.kind, task };
    const { mapStage, blamed } = end;
    const executor = blamed && this.labels.executor(blamed.executor);
    return { op: end.kind, task, mapStage, mapPartition: blamed?.partition, executor };
  }
}
