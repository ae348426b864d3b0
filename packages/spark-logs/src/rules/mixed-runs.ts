import { type Found, subjectOf } from "../analysis/findings.js";
import { findMixes, type Mix } from "../analysis/lineage.js";
import { at, executorName, jobName, some } from "../analysis/wording.js";
import { isEnabled } from "../model/settings.js";
import { type Shuffle, shufflesOf } from "../model/shuffles.js";
import {
  attemptName,
  attemptOf,
  hasGap,
  isBefore,
  type Job,
  type SparkLog,
  type Stage,
} from "../model/spark-log.js";

const CHECKSUM_RETRY = "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch";
/** These deal out rows in their order of arrival, which after a shuffle differs from run to run. */
const ROUND_ROBIN = /^(?:repartition|coalesce) at /;
const MAX_STAGES_SHOWN = 5;

const isRandom = ({ stages, parents }: Shuffle): boolean =>
  stages.some(
    ({ isIndeterminate, name }) => isIndeterminate ?? (parents.size > 0 && ROUND_ROBIN.test(name ?? "")),
  );

/** The catalogue's fault that lets such a mix through on this release. */
function faultOf(
  log: SparkLog,
  { runs: [, later], readers: [kept, fresh], resultStage }: Mix,
  byChecksum: boolean,
): string | undefined {
  const rerun = attemptOf(log, later);
  const isEarlierJobs = !kept.stage.jobs.some((job) => resultStage.jobs.includes(job));
  if (byChecksum) {
    if (rerun.start.seq < kept.start.seq) return "checksum-straggler";
    if (isEarlierJobs) return "checksum-later-job";
    return log.driver.hasRevivedOutput ? "revived-output" : undefined;
  }
  if (isBefore(log, "2.3.2")) return "spark-23243";
  if (isEarlierJobs) return kept.stage.rdd === fresh.stage.rdd ? "recreated-stage" : "ended-branch";
  if (isBefore(log, "4.2.0") && kept.stage !== fresh.stage) return "finished-branch";
  if (isBefore(log, "4.2.0") && kept.stage.isResult) {
    const isLate = (row: number): boolean =>
      log.tasks.outcomeOf(row) === "succeeded" && (log.tasks.endSeq[row] as number) > rerun.start.seq;
    if (kept.rows.some(isLate)) return "late-result";
    if (isBefore(log, "4.0.0")) return "spark-51272";
  }
  return undefined;
}

/** A task whose end is missing from the log would leave an old output in place. */
const succeededWhole = (log: SparkLog, { resultStage }: Mix): Job | undefined =>
  resultStage.jobs.find(({ end }) => end?.succeeded && !hasGap(log, -1, end.seq));

function report(log: SparkLog, mix: Mix, job: Job): Found {
  const { runs, readers } = mix;
  const { stage } = attemptOf(log, runs[0]);
  const byChecksum = log.driver.changedOutputs.has(runs[1]);
  const partition = log.tasks.partition[runs[0]] as number;
  const [first, second] = runs.map(
    (row, which) =>
      `in stage ${attemptName(attemptOf(log, row))} on ${executorName(log, log.tasks.executor[row] as number)}` +
      `${at(log, log.tasks.end[row] as number)}, which stage ${attemptName(readers[which] as Mix["readers"][0])} read`,
  );
  return {
    attempt: mix.resultStage.attempts.at(-1),
    verdict: "suspect",
    headline: `${jobName(job)} succeeded, but mixed two runs of stage ${stage.id}, so rows may be missing or repeated.`,
    finding: {
      kind: "mixed-runs",
      ...subjectOf(log, attemptOf(log, runs[0]), log.tasks.end[runs[1]], job),
      partition,
      fault: faultOf(log, mix, byChecksum),
      summary: `The result of ${jobName(job).toLowerCase()} derives from two runs of stage ${stage.id}.`,
      evidence: [
        `Partition ${partition} ran ${first}.`,
        `It ran again ${second}.`,
        byChecksum
          ? "Spark logged that the two outputs have different checksums."
          : "The stage is indeterminate: each run may send a row to another partition.",
      ],
      cause: "Work that had read the earlier run was kept beside work that read the later one.",
      advice: [
        "Do not use what the job wrote or returned. Run it again in a new application, and then whatever read its output. " +
          "A right row count proves nothing, as rows are both lost and repeated.",
      ],
    },
  };
}

/** What reruns mean for the jobs that succeeded: those that cannot be trusted, and sentences for the summary. */
export function reruns(log: SparkLog): { suspects: Found[]; remarks: string[]; doubtfulJobs: number[] } {
  const { changedOutputs } = log.driver;
  const hasTrouble =
    log.failures.size + changedOutputs.size > 0 || log.executors.some(({ removal }) => removal);
  const shuffles = hasTrouble ? shufflesOf(log) : new Map<Stage, Shuffle>();
  const again = [...shuffles].flatMap(([stage, { stages }]) =>
    stage.attempts.filter(({ tasks }) => tasks > 0).length > Number(stage === stages[0]) ? stage : [],
  );
  if (again.length + changedOutputs.size === 0) return { suspects: [], remarks: [], doubtfulJobs: [] };

  const random = new Set([...new Set(shuffles.values())].filter(isRandom));
  const mixesBy = (differs: Parameters<typeof findMixes>[2]): [Mix, Job][] =>
    findMixes(log, shuffles, differs).flatMap((mix) => {
      const job = succeededWhole(log, mix);
      return job ? [[mix, job]] : [];
    });
  const mixes =
    random.size + changedOutputs.size > 0
      ? mixesBy((row, shuffle) => random.has(shuffle) || changedOutputs.has(row))
      : [];
  const couldNotFetch = [...log.failures.values()].some(({ kind }) => kind === "fetchFailed");
  const why = couldNotFetch ? "a task could not fetch its input" : "an executor was lost";
  const names = some(
    again.map(({ id }) => String(id)),
    MAX_STAGES_SHOWN,
  );
  const remarks =
    again.length > 0 ? [`Stage${again.length > 1 ? "s" : ""} ${names} ran again after ${why}.`] : [];

  const checksums = log.settings.has(CHECKSUM_RETRY)
    ? isEnabled(log, CHECKSUM_RETRY)
    : !isBefore(log, "4.2.0");
  const doubtfulJobs: number[] = [];
  if (log.source === "event-log" && checksums && log.sparkVersion && mixes.length === 0) {
    // Checksum retry undoes a mix of runs that differ, except where one of its faults applies.
    const [mix, job] =
      mixesBy(() => true).find(([each, { query }]) => query && faultOf(log, each, true)) ?? [];
    if (mix && job) {
      doubtfulJobs.push(job.id);
      remarks.push(
        `${jobName(job)} used two runs of stage ${attemptOf(log, mix.runs[0]).stage.id}, so if that stage is random its rows may be wrong. Only the driver's log has the checksums that tell.`,
      );
    }
  }
  // A stage below a random one changes because that one did, so only a job's first mix is told.
  const firsts = mixes.filter(([, job], position) => job !== mixes[position - 1]?.[1]);
  return { suspects: firsts.map(([mix, job]) => report(log, mix, job)), remarks, doubtfulJobs };
}
