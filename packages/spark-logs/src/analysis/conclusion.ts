import { counted, formatCount } from "@stagelab/scheduler";
import type { Job, SparkLog } from "../model/spark-log.js";
import { type Cancellations, wasCancelled } from "./cancellations.js";
import type { Failures } from "./failures.js";
import { type Found, isWorseThanSuspect, type Verdict } from "./findings.js";
import { describeUnknownEnds } from "./missing.js";
import type { PendingStage } from "./pending-stage.js";
import { describeProgress, describeSilence, describeTrouble } from "./progress.js";
import { at, jobName, joined, queryName, some } from "./wording.js";

/** What the rules found in one log. */
export interface Observations {
  readonly log: SparkLog;
  readonly hangs: readonly Found[];
  readonly failures: Failures;
  /** The jobs that succeeded with a result that cannot be trusted. */
  readonly suspects: readonly Found[];
  /** Which stages ran again, and why. */
  readonly remarks: readonly string[];
  readonly cancellations: Cancellations;
  /** The stages whose work was still wanted when it stopped. */
  readonly pending: readonly PendingStage[];
  /** What held those stages up, short of a hang. */
  readonly delays: readonly Found[];
  /** What slowed the stages that did finish. */
  readonly pastDelays: readonly Found[];
  readonly unfinishedQuery: Found | undefined;
  /** Hints of a hang that the log cannot confirm. They are among `missing`. */
  readonly suspicions: readonly string[];
  readonly missing: readonly string[];
}

export interface Conclusion {
  readonly verdict: Verdict;
  readonly summary: string;
  /** More that the log lacks. */
  readonly missing?: readonly string[];
}

type Ending = (seen: Observations, jobs: readonly Job[]) => Conclusion | undefined;

const MAX_JOBS_SHOWN = 10;

const ledBy = (found: Found | undefined): Conclusion | undefined =>
  found?.verdict && { verdict: found.verdict, summary: found.headline };

/** What held the job up, or else how far it had come. */
function stateOf({ log, delays, pending }: Observations, job: Job | undefined): string | undefined {
  const stage = pending.find(({ attempt }) => !job || attempt.stage.jobs.includes(job));
  const waits = delays.filter(({ finding }) => finding.kind === "waiting-stage");
  const state = delays[0]?.headline ?? (stage && describeProgress(log, stage));
  return joined(state, waits[0] !== delays[0] && waits[0]?.headline);
}

const cancelledAtTheEnd: Ending = (seen, jobs) => {
  const { cancellations, missing } = seen;
  const last = jobs.filter((job) => wasCancelled(job) && !cancellations.isHealthy(job));
  const job = last.find((each) => seen.delays[0]?.finding.job === each.id) ?? last.at(-1);
  if (!job || (missing.length > 0 && seen.delays.length === 0)) return undefined;
  const summary = joined(cancellations.describe(job), stateOf(seen, job));
  if (!last.every((each) => cancellations.isAmbiguous(each))) return { verdict: "aborted", summary };
  const doubt = "Adaptive execution may have left that job behind on purpose. The event log would tell.";
  return { verdict: "inconclusive", summary, missing: [doubt] };
};

const handledFailure: Ending = (seen, jobs) => {
  const [latest] = seen.failures.handled;
  const open = seen.log.stop ? undefined : jobs.find(({ end }) => !end);
  const since = open && joined(`${jobName(open)} is still running.`, stateOf(seen, open));
  return latest && { verdict: "aborted", summary: joined(latest.headline, since) };
};

const undecided: Ending = (seen, jobs) => {
  const open = jobs.filter(({ end }) => !end);
  const missing = describeUnknownEnds(seen.log, open, seen.pending);
  if (seen.missing.length + missing.length === 0) return undefined;
  const summary =
    jobs.length > 0 && jobs.every(({ end }) => end?.succeeded)
      ? "Each job in the log succeeded, but the log is not whole."
      : joined(
          "The log cannot tell how the work ended.",
          seen.suspicions[0] ??
            seen.delays[0]?.headline ??
            describeTrouble(seen.log) ??
            stateOf(seen, undefined),
        );
  return { verdict: "inconclusive", summary, missing };
};

const stillRunning: Ending = (seen, jobs) => {
  const { log, pending, delays } = seen;
  if (log.stop) return undefined;
  const job =
    jobs.find(({ id, end }) => !end && id === delays[0]?.finding.job) ?? jobs.find(({ end }) => !end);
  const when = log.now === undefined ? ` where the log ends${at(log, log.endTime)}` : at(log, log.now);
  if (job || pending.some(({ attempt }) => !attempt.end && attempt.stage.jobs.length === 0))
    return {
      verdict: "running",
      summary: joined(`${jobName(job)} is still running${when}.`, stateOf(seen, job)),
    };
  const query = [...log.queries.values()].findLast(({ end }) => !end);
  if (query) {
    const summary = `No job runs${when}, but the driver is still at work on ${queryName(query)}.`;
    return { verdict: "running", summary: joined(summary, describeSilence(log)) };
  }
  return log.lastWorkStart || jobs.length > 0
    ? undefined
    : { verdict: "running", summary: "No job has started yet." };
};

function succeeded({ log, pastDelays, remarks }: Observations, jobs: readonly Job[]): Conclusion {
  const cancelled = jobs.filter(wasCancelled).length;
  const summary = joined(
    `${counted(jobs.length + log.forgottenJobs.length - cancelled, "job")} finished.`,
    cancelled > 0 && `Spark or the application cancelled ${formatCount(cancelled)} that it no longer needed.`,
    ...remarks,
    pastDelays[0]?.headline,
    describeSilence(log),
    !log.stop && "The log ends before the application does.",
  );
  return { verdict: "succeeded", summary };
}

/** The first that applies gives the verdict. */
const ENDINGS: readonly Ending[] = [
  ({ hangs }) => ledBy(hangs[0]),
  ({ failures }) => ledBy(failures.fatal[0]),
  cancelledAtTheEnd,
  ({ unfinishedQuery }) => ledBy(unfinishedQuery),
  handledFailure,
  undecided,
  stillRunning,
];

export function conclude(seen: Observations): Conclusion {
  const jobs = [...seen.log.jobs.values()];
  let conclusion: Conclusion | undefined;
  for (const ending of ENDINGS) conclusion ??= ending(seen, jobs);
  conclusion ??= succeeded(seen, jobs);
  const [suspect, ...more] = seen.suspects;
  if (!suspect) return conclusion;
  // Whatever else became of the application, its user must hear of a result that may be wrong.
  const others = some(
    more.map(({ finding }) => `job ${finding.job}`),
    MAX_JOBS_SHOWN,
  );
  const warning = joined(suspect.headline, others && `So did ${others}.`);
  return isWorseThanSuspect(conclusion.verdict)
    ? { ...conclusion, summary: joined(conclusion.summary, warning) }
    : { ...conclusion, verdict: "suspect", summary: warning };
}
