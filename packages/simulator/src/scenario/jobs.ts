import type { JobSpec, SettingsInput, StageSpec } from "@stagelab/scheduler";
import type { Scenario } from "./schema.js";

/** A scenario before any step. */
export type Setup = Omit<Scenario, "name" | "steps">;

/** The result stage of each job, by job id. */
export function resultStages({ jobs, stages }: Setup): number[] {
  return jobs?.map(({ stage }) => stage) ?? [stages.length - 1];
}

export function settingsOf({ conf, racks }: Setup): SettingsInput {
  return {
    maxTaskFailures: Number(conf["spark.task.maxFailures"] ?? 4),
    maxConsecutiveAttempts: Number(conf["spark.stage.maxConsecutiveAttempts"] ?? 4),
    shuffleService: conf["spark.shuffle.service.enabled"] === "true",
    unregisterHostOnFetchFailure: conf["spark.files.fetchFailure.unRegisterOutputOnHost"] === "true",
    racks: racks && new Map(Object.entries(racks)),
  };
}

/** Map outputs are kept, as they are in Spark while the program holds their RDD. */
export function jobSpec({ stages }: Setup, id: number, resultStage: number): JobSpec {
  const specs = stages.slice(0, resultStage + 1).map(
    ({ id, partitions, parents, prefs }): StageSpec => ({
      id,
      partitions,
      parents,
      preferredLocations: prefs && ((partition) => prefs[partition]),
      keepOutputs: true,
    }),
  );
  return { id, stages: specs };
}
