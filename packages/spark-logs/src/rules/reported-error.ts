import { errorHeadline, explainError, wrapperEvidence } from "../analysis/explain-error.js";
import { type Failure, subjectOf } from "../analysis/findings.js";
import { at } from "../analysis/wording.js";
import type { LoggedError } from "../errors/logged-error.js";
import type { Moment, SparkLog } from "../model/spark-log.js";

interface Report {
  readonly kind: "query-failed" | "stream-failed" | "driver-error";
  /** Such as "Query 3 failed". */
  readonly what: string;
  readonly query?: string;
}

/** A failure of which the log has only the error and its time. */
export function reportedError(
  log: SparkLog,
  { kind, what, query }: Report,
  moment: Moment,
  error: LoggedError,
): Failure {
  return {
    verdict: "aborted",
    moment,
    error,
    headline: `${what}: ${errorHeadline(error)}`,
    finding: {
      kind,
      ...subjectOf(log, undefined, moment.time),
      query,
      summary: `${what}${at(log, moment.time)}.`,
      evidence: wrapperEvidence(error),
      ...explainError(log, error, error.abort || error.isFromWorker ? "task" : "driver"),
    },
  };
}
