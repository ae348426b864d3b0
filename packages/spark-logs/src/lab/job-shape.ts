import type { Scenario, ScenarioStage } from "@stagelab/simulator";
import { isEnabled } from "../model/settings.js";
import { guessChild } from "../model/shuffles.js";
import type { Attempt, Job, SparkLog, Stage } from "../model/spark-log.js";

const DEFAULT_LIMIT = 4;

/** A job's stages under the numbers that a scenario gives them. */
export interface JobShape {
  readonly ids: ReadonlyMap<Stage, number>;
  readonly stages: readonly ScenarioStage[];
  /** The attempts that ran for the job. */
  readonly attempts: readonly Attempt[];
  readonly conf: Scenario["conf"];
}

/** Loopback, which is all that the recorder of real Spark accepts. */
export const hostNumbered = (number: number): string =>
  `127.${number >> 16}.${(number >> 8) & 255}.${number & 255}`;

function sizeOf(stage: Stage): number {
  let size = Math.max(1, stage.partitions ?? 0);
  for (const { tasks, partitions } of stage.attempts) {
    size = Math.max(size, tasks);
    for (const { partition, length } of partitions?.runs ?? []) size = Math.max(size, partition + length);
  }
  return size;
}

function confOf(log: SparkLog, attempts: readonly Attempt[], limits: Scenario["conf"]): Scenario["conf"] {
  const conf: Scenario["conf"] = {};
  // Where the log does not give a limit, it was above what the job survived.
  const survived = { "spark.task.maxFailures": 0, "spark.stage.maxConsecutiveAttempts": 0 };
  for (const { rows, number } of attempts) {
    const failures = new Map<number | undefined, number>();
    for (const row of rows) {
      if (!log.failures.has(row)) continue;
      const count = (failures.get(log.tasks.index[row]) ?? 0) + 1;
      failures.set(log.tasks.index[row], count);
      survived["spark.task.maxFailures"] = Math.max(survived["spark.task.maxFailures"], count);
    }
    survived["spark.stage.maxConsecutiveAttempts"] = Math.max(
      survived["spark.stage.maxConsecutiveAttempts"],
      number,
    );
  }
  for (const name of ["spark.task.maxFailures", "spark.stage.maxConsecutiveAttempts"] as const) {
    const stated = Number(limits[name] ?? log.settings.get(name));
    const limit =
      Number.isInteger(stated) && stated > 0 ? stated : Math.max(DEFAULT_LIMIT, survived[name] + 1);
    if (limit !== DEFAULT_LIMIT) conf[name] = String(Math.min(limit, 999_999_999));
  }
  for (const name of [
    "spark.shuffle.service.enabled",
    "spark.files.fetchFailure.unRegisterOutputOnHost",
  ] as const) {
    if (isEnabled(log, name)) conf[name] = "true";
  }
  return conf;
}

/** `limits` are those that a finding gave away. */
export function shapeOf(log: SparkLog, job: Job, limits: Scenario["conf"]): JobShape {
  const members = new Set(job.stages);
  for (const stage of members) for (const parent of stage.parents) members.add(parent);
  const ordered = [...members].sort((a, b) => a.id - b.id);
  const ids = new Map(ordered.map((stage, id) => [stage, id]));
  const ranForJob = ({ start, end }: Attempt): boolean =>
    start.seq < (job.end?.seq ?? Number.POSITIVE_INFINITY) && !(end && end.seq < (job.start?.seq ?? 0));

  const stages = ordered.map((stage, id) => {
    const parents = stage.parents.map((parent) => ids.get(parent) as number).filter((parent) => parent < id);
    // A stage that the job skipped only has to exist.
    const isSkipped =
      !stage.attempts.some(ranForJob) &&
      ordered.slice(id + 1).some((later) => later.attempts.some(ranForJob));
    return { id, partitions: isSkipped ? 1 : sizeOf(stage), parents };
  });
  const withChild = new Set(stages.flatMap(({ parents }) => parents));
  ordered.forEach((stage, id) => {
    const child = withChild.has(id) ? undefined : guessChild(stage, ordered.slice(id + 1));
    if (child) stages[ids.get(child) as number]?.parents.push(id);
  });
  // A job of adaptive query execution ends with a map stage, and so may an excerpt.
  if (ordered.at(-1)?.isResult === false)
    stages.push({ id: stages.length, partitions: 1, parents: [stages.length - 1] });
  for (const { parents } of stages) parents.sort((a, b) => a - b);

  const attempts = ordered.flatMap((stage) => stage.attempts.filter(ranForJob));
  return { ids, stages, attempts, conf: confOf(log, attempts, limits) };
}
