import { wasCancelled } from "../analysis/cancellations.js";
import type { Failure } from "../analysis/findings.js";
import { queryName } from "../analysis/wording.js";
import type { SparkLog } from "../model/spark-log.js";
import { reportedError } from "./reported-error.js";

/** What a query ends with when its job, its stream or its application is stopped. */
const STOPPED =
  /Job \d+ cancelled|SPARK_JOB_CANCELLED|InterruptedException|SparkContext (?:was|has been) shut ?down|stopped SparkContext/;

/** The SQL executions that failed though none of their jobs did. Spark logs that from 3.4 on. */
export function failedQueries(log: SparkLog): Failure[] {
  if (log.queries.size === 0) return [];
  const failedJobs = [...log.jobs.values()].filter(
    (job) => job.end && !job.end.succeeded && !wasCancelled(job),
  );
  const explained = new Set(failedJobs.map(({ query }) => query));
  return [...log.queries.values()].flatMap((query) => {
    const { end, stream } = query;
    if (!end?.error || stream?.end || explained.has(query) || STOPPED.test(end.error.root)) return [];
    if (log.stop && end.seq > log.stop.seq) return [];
    return reportedError(
      log,
      { kind: "query-failed", what: `Query ${query.id} failed`, query: queryName(query) },
      end,
      end.error,
    );
  });
}
