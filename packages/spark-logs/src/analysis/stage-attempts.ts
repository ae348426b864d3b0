import {
  type Attempt,
  attemptName,
  executorAt,
  isBefore,
  isEnabled,
  type Job,
  type Moment,
  type SparkLog,
  type Stage,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { type Found, subjectOf } from "./findings.js";
import { at, counted, executorName, some } from "./wording.js";

const EXHAUSTED =
  /Stage (\d+) .*has (failed|been resubmitted for) the maximum allowable number of times: (\d+)/;
const MAX_BLAMED_SHOWN = 8;

function consecutiveFailures({ attempts }: Stage): Attempt[] {
  const since = attempts.findLastIndex(({ end }) => end?.how === "finished");
  return attempts.slice(since + 1).filter(({ end, isZombie }) => isZombie || end?.how === "fetchFailed");
}

/** Spark 2's driver log gives the reason only if the application prints it. The job then ends with the stage. */
function stageThatEndedIt({ stages, end }: Job): Stage | undefined {
  const byEnd = (stage: Stage): number => stage.attempts.at(-1)?.end?.seq ?? UNKNOWN;
  const last = stages.toSorted((a, b) => byEnd(a) - byEnd(b)).at(-1);
  return end?.reason === undefined && last?.attempts.at(-1)?.end?.how === "fetchFailed" ? last : undefined;
}

/** Each blamed executor's position and its number of fetch failures, most first. */
function blameIn(log: SparkLog, attempts: readonly Attempt[]): [number, number][] {
  const counts = new Map<number, number>();
  for (const row of attempts.flatMap(({ rows }) => rows)) {
    const failure = log.failures.get(row);
    if (failure?.kind === "fetchFailed") counts.set(failure.blamed, (counts.get(failure.blamed) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** An executor that went after the job did is no cause of its end. */
function removalDuring(log: SparkLog, job: Job, position: number): Moment | undefined {
  const removal = log.executors[position]?.removal;
  return removal && removal.seq < (job.end?.seq as number) ? removal : undefined;
}

function adviceFor(
  log: SparkLog,
  job: Job,
  setting: string | undefined,
  limit: number,
  blamed: readonly number[],
): string[] {
  const advice = [
    setting
      ? `If the failures pass, as in a rolling restart, raise ${setting} above ${limit}.`
      : "Upgrade to Spark 2.2.0 or later and raise spark.stage.maxConsecutiveAttempts. In this release the limit is fixed.",
  ];
  const hosts = new Set(blamed.flatMap((position) => executorAt(log, position).host ?? []));
  if (hosts.size > 0)
    advice.push(`Check the disks, memory and network of ${some([...hosts], MAX_BLAMED_SHOWN)}.`);
  const anyWasLost = blamed.some((position) => removalDuring(log, job, position));
  if (anyWasLost && !isEnabled(log, "spark.shuffle.service.enabled")) {
    advice.push(
      "Keep map outputs when an executor goes, with an external shuffle service (spark.shuffle.service.enabled).",
    );
  }
  return advice;
}

export function stageAttemptsExhausted(log: SparkLog, job: Job): Found | undefined {
  const [, id, how, statedLimit] = EXHAUSTED.exec(job.end?.reason ?? "") ?? [];
  const stage = id === undefined ? stageThatEndedIt(job) : log.stages.get(Number(id));
  const attempt = stage?.attempts.at(-1);
  if (!stage || !attempt) return undefined;
  const isTotal = how !== undefined && how !== "failed";
  const failed = isTotal ? stage.attempts : consecutiveFailures(stage);
  const limit = Number(statedLimit ?? failed.length);
  const consecutive = isBefore(log, "2.2.0") ? undefined : "spark.stage.maxConsecutiveAttempts";
  const setting = isTotal ? "spark.stage.maxAttempts" : consecutive;
  const blame = blameIn(log, failed);
  const named = blame.filter(([position]) => position !== UNKNOWN);

  const evidence = [
    `${failed.length === 1 ? "Attempt" : "Attempts"} ${some(failed.map(attemptName), MAX_BLAMED_SHOWN)} failed.`,
  ];
  for (const [position, count] of blame.slice(0, MAX_BLAMED_SHOWN)) {
    const failures = counted(count, "fetch failure");
    const removal = removalDuring(log, job, position);
    const fate = removal ? `was lost${at(log, removal.time)}` : "stayed alive";
    if (position === UNKNOWN) evidence.push(`${failures} found no location for a map output.`);
    else evidence.push(`${failures} blamed ${executorName(log, position)}, which ${fate}.`);
  }
  evidence.push(`The job was aborted${at(log, job.end?.time as number)}.`);
  return {
    attempt,
    verdict: "aborted",
    finding: {
      kind: "stage-attempts-exhausted",
      ...subjectOf(log, attempt, job.end?.time),
      limit,
      setting,
      blamed: named.map(([position, fetchFailures]) => {
        const { id: executor, host } = executorAt(log, position);
        return { executor, host, fetchFailures };
      }),
      summary: `Stage ${stage.id} used up its ${counted(limit, "attempt")}.`,
      evidence,
      cause: isTotal
        ? `Spark aborts a job once a stage has been submitted ${counted(limit, "time")}.`
        : `Spark aborts a job after ${counted(limit, "attempt")} in a row of one stage could not fetch their input.`,
      advice: adviceFor(
        log,
        job,
        setting,
        limit,
        named.map(([position]) => position),
      ),
    },
  };
}
