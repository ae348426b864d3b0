import { type Found, subjectOf } from "../analysis/findings.js";
import { at, duration, queryName, quoted } from "../analysis/wording.js";
import type { SparkLog } from "../model/spark-log.js";

/** The application ended in the middle of a query, at a time when that ran no job. */
export function unfinishedQuery(log: SparkLog): Found | undefined {
  const { stop } = log;
  // Streams are ended in mid-batch as a matter of course.
  const query = [...log.queries.values()].findLast(
    ({ end, stream }) => !stream && (!end || (end.error && stop && end.seq > stop.seq)),
  );
  if (!stop || !query) return undefined;
  const lastJob = [...log.jobs.values()].findLast((job) => job.query === query);
  const since = lastJob?.end?.time ?? query.start.time;
  const state = `${duration(stop.time - since)} after ${lastJob ? "its last job ended" : "it began, before it ran a job"}`;
  return {
    verdict: "aborted",
    headline: `The application stopped in the middle of ${queryName(query)}, ${state}.`,
    finding: {
      kind: "unfinished-query",
      ...subjectOf(log, undefined, since),
      query: queryName(query),
      summary: `Query ${query.id} never finished.`,
      evidence: [`It began${at(log, query.start.time)}. The application stopped${at(log, stop.time)}.`],
      cause:
        "The driver itself was at work on it, as when it plans, lists files, builds a broadcast or commits. An event log does not show why it stopped.",
      advice: [
        `Give the driver's log too. If that shows a lack of memory, raise ${quoted(log, "spark.driver.memory")}.`,
      ],
    },
  };
}
