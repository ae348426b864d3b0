import { counted } from "@stagelab/scheduler";
import { type Failure, subjectOf } from "../analysis/findings.js";
import { at, duration, quoted } from "../analysis/wording.js";
import type { SparkLog } from "../model/spark-log.js";

/** Spark asks again after a refusal, and a few often pass. */
const MIN_REFUSALS = 10;
const STILL_FAILING_MS = 30_000;

/** The driver asks its heap for the same page again and again, up to the end, and throws no error. */
export function driverMemory(log: SparkLog): Failure | undefined {
  const refusals = log.driver.failedAllocations;
  if (!refusals || refusals.count < MIN_REFUSALS) return undefined;
  const { first, last, count, text } = refusals;
  const recovered = [...log.jobs.values()].some(({ end }) => end?.succeeded && end.seq >= last.seq);
  if (recovered || (log.stop?.time ?? log.endTime) - last.time > STILL_FAILING_MS) return undefined;
  const lasted = last.time > first.time ? ` for ${duration(last.time - first.time)}` : "";
  return {
    verdict: log.stop ? "aborted" : undefined,
    moment: first,
    error: undefined,
    headline: `The driver was out of memory${lasted}, ${log.stop ? "until it was stopped" : "up to the end of the log"}.`,
    finding: {
      kind: "driver-memory",
      ...subjectOf(log, undefined, first.time),
      summary: "The driver's heap had no room for a page that Spark kept asking for.",
      evidence: [`Starting${at(log, first.time)}, it logged ${counted(count, "time")}: ${text}.`],
      cause:
        "The driver's heap is too small. It asks for such pages to build a broadcast, and for tasks in local mode.",
      advice: [
        `Raise ${quoted(log, "spark.driver.memory")}.`,
        `Or join without the broadcast: drop the hint, or set ${quoted(log, "spark.sql.autoBroadcastJoinThreshold")} to -1.`,
      ],
    },
  };
}
