import type { Attempt, SparkLog } from "../model/spark-log.js";
import { barrierWait } from "../rules/barrier-wait.js";
import { failingTask } from "../rules/failing-task.js";
import { idleStage } from "../rules/idle-stage.js";
import { reruns } from "../rules/mixed-runs.js";
import { NOTICEABLE_MS, noExecutors } from "../rules/no-executors.js";
import { slowSubmission } from "../rules/slow-submission.js";
import { dominantTasks, stuckTask } from "../rules/slow-task.js";
import { strandedPartitions } from "../rules/stranded-partitions.js";
import { unfinishedQuery } from "../rules/unfinished-query.js";
import { waitingStage } from "../rules/waiting-stage.js";
import { Cancellations } from "./cancellations.js";
import { conclude } from "./conclusion.js";
import { failuresIn } from "./failures.js";
import type { Found, Verdict } from "./findings.js";
import { FreeCores } from "./free-cores.js";
import { IdleThreshold } from "./idle-threshold.js";
import { describeGaps } from "./missing.js";
import { type PendingStage, pendingStage } from "./pending-stage.js";
import { describeSightings } from "./progress.js";

export interface Analysis {
  readonly log: SparkLog;
  readonly verdict: Verdict;
  readonly summary: string;
  /** Hangs, what ended the application, results that cannot be trusted, what holds it up, failures that it handled, then past delays. */
  readonly found: readonly Found[];
  readonly doubtfulJobs: readonly number[];
  /** The attempt that the summary is about. */
  readonly subject: Attempt | undefined;
  readonly missing: readonly string[];
  readonly notes: readonly string[];
}

const MAX_NOTES = 5;
const MAX_WAITING_STAGES = 50;

const isBrief = ({ finding }: Found): boolean =>
  (finding.kind === "barrier-wait" ||
    (finding.kind === "waiting-stage" && finding.waitsFor !== "larger-executor")) &&
  finding.waitedSeconds * 1000 < NOTICEABLE_MS;

function findHangs(
  log: SparkLog,
  stages: readonly PendingStage[],
  threshold: IdleThreshold,
  stalls: ReadonlyMap<Attempt, Found>,
) {
  const hangs: Found[] = [];
  const suspicions: string[] = [];
  let doubted: Attempt | undefined;
  for (const pending of stages) {
    const isStillSubmitting = pending.attempt.rows.length === 0 && stalls.has(pending.attempt);
    const sign =
      strandedPartitions(log, pending, threshold) ??
      (isStillSubmitting ? undefined : idleStage(log, pending, threshold));
    if (sign && "missing" in sign) {
      suspicions.push(sign.missing);
      doubted ??= pending.attempt;
    } else if (sign) hangs.push(sign);
  }
  hangs.sort((a, b) => Number(b.verdict === "hung") - Number(a.verdict === "hung"));
  return { hangs, suspicions, doubted };
}

/** What this kind of log cannot show, where that bears on the verdict. */
function caveats(log: SparkLog, verdict: Verdict): string[] {
  const isEventLog = log.source === "event-log";
  if (verdict === "inconclusive") return describeSightings(log);
  if (verdict === "succeeded" && isEventLog && log.stop)
    return [
      "An event log does not show an error in the driver's own code. If the application failed, add its driver log.",
    ];
  if (verdict !== "running") return [];
  return [
    ...(isEventLog
      ? ["Spark does not flush its event log on task events, so the latest launches and ends may be absent."]
      : []),
    ...(log.now === undefined
      ? [
          "If the driver is alive, give the time with --now: a stuck one may log nothing. If it is gone, it had no " +
            "chance to log why, as after SIGKILL for its container's memory, or the loss of its host.",
        ]
      : []),
  ];
}

export function analyse(log: SparkLog, idleMs: number): Analysis {
  const freeCores = new FreeCores(log);
  const cancellations = new Cancellations(log);
  const stalls = new Map<Attempt, Found>();
  for (const attempt of log.attempts) {
    const stall = slowSubmission(log, attempt, freeCores);
    if (stall) stalls.set(attempt, stall);
  }

  const unfinished = [...log.stages.values()].flatMap((stage) => pendingStage(log, stage) ?? []);
  const { hangs, suspicions, doubted } = findHangs(
    log,
    unfinished,
    new IdleThreshold(log, freeCores, idleMs),
    stalls,
  );
  const hung = new Set(hangs.map(({ attempt }) => attempt));
  const pending = unfinished.filter(({ attempt }) => {
    const { jobs } = attempt.stage;
    return (
      !hung.has(attempt) &&
      (jobs.length === 0 ||
        jobs.some((job) => !cancellations.isHealthy(job) && !job.end?.reason?.endsWith("aborting job")))
    );
  });
  const waits = pending
    .slice(0, MAX_WAITING_STAGES)
    .flatMap((stage) => barrierWait(log, stage, idleMs) ?? waitingStage(log, stage, idleMs) ?? []);
  const others = pending.filter(({ attempt }) => !waits.some((wait) => wait.attempt === attempt));
  const starved = noExecutors(log, others, idleMs);
  const delays = others.flatMap((stage) => failingTask(log, stage) ?? stuckTask(log, stage) ?? []);
  // A task that keeps killing its executor also explains a short wait for the next one.
  const isExplainedWait =
    starved?.finding.kind === "no-executors" &&
    delays.length > 0 &&
    starved.finding.waitedSeconds * 1000 < idleMs;
  if (starved && !isExplainedWait) (starved.verdict ? hangs : delays).push(starved);
  for (const wait of waits) (wait.verdict ? hangs : delays).push(wait);

  const { suspects, remarks, doubtfulJobs } = reruns(log);
  const failures = failuresIn(log);
  const pastDelays = [...dominantTasks(log), ...stalls.values()];
  const missing = [...suspicions.slice(0, MAX_NOTES), ...describeGaps(log)];
  const isExplained = hangs.length + failures.fatal.length + pending.length + missing.length > 0;
  const query = isExplained ? undefined : unfinishedQuery(log);
  const conclusion = conclude({
    log,
    hangs,
    failures,
    suspects,
    remarks,
    cancellations,
    pending,
    delays,
    pastDelays,
    unfinishedQuery: query,
    suspicions,
    missing,
  });
  const found = [
    ...hangs,
    ...failures.fatal,
    ...suspects,
    // A short wait for a core or a peer is everyday life, and only the summary tells of it.
    ...delays.filter((delay) => !isBrief(delay)),
    ...(query ? [query] : []),
    ...failures.handled,
    ...pastDelays,
  ];
  return {
    log,
    verdict: conclusion.verdict,
    summary: conclusion.summary,
    found,
    doubtfulJobs,
    subject: (conclusion.verdict === "inconclusive" ? doubted : undefined) ?? found[0]?.attempt,
    missing: [...missing, ...(conclusion.missing ?? []).slice(0, MAX_NOTES)],
    notes: [...log.notes, ...failures.notes.slice(0, MAX_NOTES), ...caveats(log, conclusion.verdict)],
  };
}
