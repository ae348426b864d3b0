import { counted } from "@stagelab/scheduler";
import { briefReason, executorLosses, explainLosses } from "../analysis/executor-losses.js";
import { errorHeadline, explainError } from "../analysis/explain-error.js";
import { type Failure, subjectOf } from "../analysis/findings.js";
import { at, executorName, failedIn, sentence, some } from "../analysis/wording.js";
import { isEnabled, isOnKubernetes } from "../model/settings.js";
import {
  type Attempt,
  attemptName,
  executorAt,
  isBefore,
  type Job,
  type JobEnd,
  type Moment,
  type SparkLog,
  type Stage,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";

const EXHAUSTED =
  /Stage (\d+) .*has (failed|been resubmitted for) the maximum allowable number of times: (\d+)/;
const MAX_BLAMED_SHOWN = 5;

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
  setting: string | undefined,
  limit: number,
  blamed: readonly number[],
  anyWasLost: boolean,
): string[] {
  const advice = [
    setting
      ? `If the failures pass, as in a rolling restart, raise ${setting} above ${limit}.`
      : "Upgrade to Spark 2.2.0 or later and raise spark.stage.maxConsecutiveAttempts. In this release the limit is fixed.",
  ];
  const hosts = new Set(blamed.flatMap((position) => executorAt(log, position).host ?? []));
  if (hosts.size > 0)
    advice.push(`Check the disks, memory and network of ${some([...hosts], MAX_BLAMED_SHOWN)}.`);
  if (anyWasLost && !isOnKubernetes(log) && !isEnabled(log, "spark.shuffle.service.enabled")) {
    advice.push(
      "Keep map outputs when an executor goes, with an external shuffle service (spark.shuffle.service.enabled).",
    );
  }
  return advice;
}

function evidenceOf(
  log: SparkLog,
  job: Job,
  failed: readonly Attempt[],
  blame: readonly [number, number][],
): string[] {
  const names = some(failed.map(attemptName), MAX_BLAMED_SHOWN);
  const evidence =
    failed.length > 0 ? [`${failed.length === 1 ? "Attempt" : "Attempts"} ${names} failed.`] : [];
  for (const [position, count] of blame.slice(0, MAX_BLAMED_SHOWN)) {
    const failures = counted(count, "fetch failure");
    const removal = removalDuring(log, job, position);
    const fate = removal ? `was lost${at(log, removal.time)}` : "stayed alive";
    if (position === UNKNOWN) evidence.push(`${failures} found no location for a map output.`);
    else evidence.push(`${failures} blamed ${executorName(log, position)}, which ${fate}.`);
  }
  return evidence;
}

export function stageAttemptsExhausted(log: SparkLog, job: Job, end: JobEnd): Failure | undefined {
  const [, id, how, statedLimit] = EXHAUSTED.exec(end.reason ?? "") ?? [];
  const stage = id === undefined ? stageThatEndedIt(job) : log.stages.get(Number(id));
  if (!stage) return undefined;
  const attempt = stage.attempts.at(-1);
  const isTotal = how !== undefined && how !== "failed";
  const isBarrier = end.reason?.includes("barrier task");
  const failed = isTotal || isBarrier ? stage.attempts : consecutiveFailures(stage);
  const limit = Number(statedLimit ?? failed.length);
  const consecutive = isBefore(log, "2.2.0") ? undefined : "spark.stage.maxConsecutiveAttempts";
  const setting = isTotal ? "spark.stage.maxAttempts" : consecutive;
  const blame = blameIn(log, failed);
  const named = blame.filter(([position]) => position !== UNKNOWN);

  const lostInJob = log.executors.filter(
    ({ removal }) => removal && removal.seq < end.seq && removal.seq >= (job.start?.seq ?? 0),
  );
  const [losses] = executorLosses(log, lostInJob);
  const why = explainLosses(log, losses);
  const lost =
    losses &&
    sentence(`${counted(losses.executors.length, "executor")} went meanwhile: ${briefReason(losses)}`);
  const attempts = counted(limit, "attempt");
  const rule = isTotal
    ? `Spark aborts a job once a stage has been submitted ${counted(limit, "time")}.`
    : `Spark aborts a job after ${attempts} in a row of one stage could not fetch their input.`;
  const advice = adviceFor(
    log,
    setting,
    limit,
    named.map(([position]) => position),
    losses !== undefined,
  );
  // Any failure of a barrier task fails its whole attempt, so there the task's own error is the cause.
  const own = end.error && explainError(log, end.error, "task");
  const explanation =
    isBarrier && own
      ? own
      : {
          error: own?.error,
          cause: why ? `${why.cause} ${rule}` : rule,
          advice: [...(why?.advice ?? []), ...advice],
        };
  const gist =
    isBarrier && end.error
      ? errorHeadline(end.error)
      : `${isTotal ? `it used up its ${attempts}` : `${attempts} could not fetch their input`}.${lost ? ` ${lost}` : ""}`;
  return {
    attempt,
    verdict: "aborted",
    moment: end,
    error: end.error,
    headline: `${failedIn(job, stage.id)}: ${gist}`,
    finding: {
      kind: "stage-attempts-exhausted",
      ...subjectOf(log, attempt, end.time, job),
      stage: stage.id,
      limit,
      setting,
      blamed: named.map(([position, fetchFailures]) => {
        const { id: executor, host } = executorAt(log, position);
        return { executor, host, fetchFailures };
      }),
      summary: `${isBarrier ? "Barrier stage" : "Stage"} ${stage.id} used up its ${attempts}.`,
      evidence: [
        ...evidenceOf(log, job, failed, blame),
        ...(end.time > 0 ? [`The job was aborted${at(log, end.time)}.`] : []),
      ],
      ...explanation,
    },
  };
}
