import { counted } from "@stagelab/scheduler";
import { type Found, subjectOf } from "../analysis/findings.js";
import { type FreeCores, lengthOf, localityWaitMs } from "../analysis/free-cores.js";
import { at, duration, executorName } from "../analysis/wording.js";
import { type Attempt, attemptName, hasGap, isBefore, type SparkLog } from "../model/spark-log.js";

const LARGE_STAGE_TASKS = 2000;
const STALL_MS = 15_000;

function explain(log: SparkLog): { cause: string; advice: string[] } {
  const fewer = "Use fewer partitions: coalesce the input, or read it in larger splits.";
  if (isBefore(log, "1.6.1") && !isBefore(log, "1.6.0")) {
    return {
      cause:
        "This release scans a pending list for each task that it adds, which takes quadratic time (SPARK-13279).",
      advice: ["Upgrade to Spark 1.6.1 or later.", fewer],
    };
  }
  const known = log.sparkVersion ? "This release does not have" : "Spark 1.6.0 also had";
  return {
    cause:
      "The driver finds every task's preferred locations and racks, and queues them all, before it launches any. " +
      `${known} the quadratic scan of SPARK-13279.`,
    advice: [
      fewer,
      "Take a thread dump of the driver during the stall, and look at dag-scheduler-event-loop.",
    ],
  };
}

export function slowSubmission(log: SparkLog, attempt: Attempt, freeCores: FreeCores): Found | undefined {
  const { start, stage, rows, tasks } = attempt;
  if (tasks < LARGE_STAGE_TASKS || !attempt.sawSubmission) return undefined;
  if (stage.isBarrier || stage.profile || log.excludedExecutors) return undefined;
  const [first] = rows;
  const until =
    first === undefined
      ? ((attempt.end ?? log.stop)?.time ?? log.endTime)
      : (log.tasks.start[first] as number);
  const stall = freeCores.longest(start.time, until);
  if (!stall || lengthOf(stall) < STALL_MS + localityWaitMs(log)) return undefined;
  // The first launches may be among what is missing.
  const lastSeq = attempt.end?.seq ?? log.journal.length;
  if (hasGap(log, start.seq, lastSeq + 1)) return undefined;
  if (first === undefined && attempt.end?.how === "finished") return undefined;

  const launch = first === undefined ? "It had launched nothing" : "Its first launch came";
  const summary = `The driver stalled for ${duration(lengthOf(stall))} after submitting stage ${attemptName(attempt)}.`;
  return {
    attempt,
    headline: summary,
    finding: {
      kind: "slow-submission",
      ...subjectOf(log, attempt, start.time),
      stalledSeconds: lengthOf(stall) / 1000,
      summary,
      evidence: [
        `The stage was submitted${at(log, start.time)} with ${counted(tasks, "task")}.`,
        `${launch}${at(log, until)}.`,
        `For ${duration(lengthOf(stall))} of that, ${executorName(log, stall.executor)} had a free core.`,
      ],
      ...explain(log),
    },
  };
}
