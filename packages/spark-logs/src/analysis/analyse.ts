import type { Attempt, SparkLog } from "../model/spark-log.js";
import { failingTask } from "../rules/failing-task.js";
import { idleStage } from "../rules/idle-stage.js";
import { noExecutors } from "../rules/no-executors.js";
import { slowSubmission } from "../rules/slow-submission.js";
import { dominantTasks, stuckTask } from "../rules/slow-task.js";
import { strandedPartitions } from "../rules/stranded-partitions.js";
import { unfinishedQuery } from "../rules/unfinished-query.js";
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
  /** Hangs, then what ended the application or holds it up, then failures that it handled, then past delays. */
  readonly found: readonly Found[];
  readonly missing: readonly string[];
  readonly notes: readonly string[];
}

const MAX_NOTES = 5;

function findHangs(
  log: SparkLog,
  stages: readonly PendingStage[],
  threshold: IdleThreshold,
  stalls: ReadonlyMap<Attempt, Found>,
) {
  const hangs: Found[] = [];
  const suspicions: string[] = [];
  for (const pending of stages) {
    const isStillSubmitting = pending.attempt.rows.length === 0 && stalls.has(pending.attempt);
    const sign =
      strandedPartitions(log, pending, threshold) ??
      (isStillSubmitting ? undefined : idleStage(log, pending, threshold));
    if (sign && "missing" in sign) suspicions.push(sign.missing);
    else if (sign) hangs.push(sign);
  }
  hangs.sort((a, b) => Number(b.verdict === "hung") - Number(a.verdict === "hung"));
  return { hangs, suspicions };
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
  const { hangs, suspicions } = findHangs(log, unfinished, new IdleThreshold(log, freeCores, idleMs), stalls);
  const hung = new Set(hangs.map(({ attempt }) => attempt));
  const pending = unfinished.filter(({ attempt }) => {
    const { jobs } = attempt.stage;
    return (
      !hung.has(attempt) &&
      (jobs.length === 0 ||
        jobs.some((job) => !cancellations.isHealthy(job) && !job.end?.reason?.endsWith("aborting job")))
    );
  });
  const starved = noExecutors(log, pending, idleMs);
  const delays = pending.flatMap((stage) => failingTask(log, stage) ?? stuckTask(log, stage) ?? []);
  // A task that keeps killing its executor also explains a short wait for the next one.
  const isExplainedWait =
    starved?.finding.kind === "no-executors" &&
    delays.length > 0 &&
    starved.finding.waitedSeconds * 1000 < idleMs;
  if (starved && !isExplainedWait) (starved.verdict ? hangs : delays).push(starved);

  const failures = failuresIn(log);
  const pastDelays = [...dominantTasks(log), ...stalls.values()];
  const missing = [...suspicions.slice(0, MAX_NOTES), ...describeGaps(log)];
  const isExplained = hangs.length + failures.fatal.length + pending.length + missing.length > 0;
  const query = isExplained ? undefined : unfinishedQuery(log);
  const conclusion = conclude({
    log,
    hangs,
    failures,
    cancellations,
    pending,
    delays,
    pastDelays,
    unfinishedQuery: query,
    suspicions,
    missing,
  });
  return {
    log,
    verdict: conclusion.verdict,
    summary: conclusion.summary,
    found: [
      ...hangs,
      ...failures.fatal,
      ...delays,
      ...(query ? [query] : []),
      ...failures.handled,
      ...pastDelays,
    ],
    missing: [...missing, ...(conclusion.missing ?? []).slice(0, MAX_NOTES)],
    notes: [...log.notes, ...failures.notes.slice(0, MAX_NOTES), ...caveats(log, conclusion.verdict)],
  };
}
