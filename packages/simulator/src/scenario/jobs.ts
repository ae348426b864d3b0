import type { JobSpec, SettingsInput, StageSpec } from "@stagelab/scheduler";
import { CHECKSUM_RETRY, DURATION, IGNORE_DECOMMISSION, type Scenario, type ScenarioJob } from "./schema.js";

/** A scenario without its steps: the stages, jobs, executors and settings. */
export type Setup = Omit<Scenario, "name" | "steps">;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

export function jobsOf({ jobs, stages }: Setup): readonly ScenarioJob[] {
  return jobs ?? [{ id: 0, stage: stages.length - 1 }];
}

/** The stages that give results, and so have no map outputs. */
export function resultStages(setup: Setup): number[] {
  return jobsOf(setup).flatMap(({ stage, mapStageOnly }) => (mapStageOnly ? [] : [stage]));
}

function milliseconds(duration: string | undefined): number {
  if (duration === undefined) return 0;
  const [, count, unit = "ms"] = DURATION.exec(duration) ?? [];
  return Number(count) * (UNIT_MS[unit] as number);
}

const numberOf = (setting: string | undefined): number | undefined =>
  setting === undefined ? undefined : Number(setting);

export function settingsOf({ conf, racks }: Setup): SettingsInput {
  return {
    maxTaskFailures: numberOf(conf["spark.task.maxFailures"]),
    maxConsecutiveAttempts: numberOf(conf["spark.stage.maxConsecutiveAttempts"]),
    shuffleService: conf["spark.shuffle.service.enabled"] === "true",
    unregisterHostOnFetchFailure: conf["spark.files.fetchFailure.unRegisterOutputOnHost"] === "true",
    racks: racks && new Map(Object.entries(racks)),
    localityWaitMs: milliseconds(conf["spark.locality.wait"]),
    speculation: conf["spark.speculation"] === "true",
    speculationQuantile: numberOf(conf["spark.speculation.quantile"]),
    speculationMultiplier: numberOf(conf["spark.speculation.multiplier"]),
    checksumRetry: conf[CHECKSUM_RETRY] === "true",
    ignoreDecommissionFetchFailure:
      conf[IGNORE_DECOMMISSION] === undefined ? undefined : conf[IGNORE_DECOMMISSION] === "true",
  };
}

/** Every stage gets `keepOutputs`, because Spark keeps map outputs for as long as the program holds their RDD. */
export function jobSpec({ stages }: Setup, { id, stage, mapStageOnly }: ScenarioJob): JobSpec {
  const specs = stages.slice(0, stage + 1).map(
    ({ id, partitions, parents, prefs, output, barrier }): StageSpec => ({
      id,
      partitions,
      parents,
      preferredLocations: prefs && ((partition) => prefs[partition]),
      keepOutputs: true,
      indeterminate: output === "indeterminate",
      barrier,
    }),
  );
  return { id, stages: specs, mapStageOnly };
}
