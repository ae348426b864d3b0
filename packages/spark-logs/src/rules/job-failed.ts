import { errorHeadline, explainError, wrapperEvidence } from "../analysis/explain-error.js";
import { type Failure, subjectOf } from "../analysis/findings.js";
import { at, failedIn, jobName } from "../analysis/wording.js";
import { ABORT_OPENING } from "../errors/logged-error.js";
import type { Job, JobEnd, SparkLog } from "../model/spark-log.js";

const EXCLUDED = /cannot run anywhere due to node and executor (\w+)/;
const NO_REASON = {
  cause: "The log does not give the reason.",
  advice: ["Give the application's standard output and error too, or its event log."],
};

/** Any failure of a job that no other rule explains. */
export function jobFailed(log: SparkLog, job: Job, end: JobEnd): Failure {
  const { error, reason = "" } = end;
  const attempt = job.stages
    .map(({ attempts }) => attempts.at(-1))
    .find((last) => last?.end?.how === "aborted");
  const explanation = error ? explainError(log, error, error.abort ? "task" : "driver") : NO_REASON;
  const exclusion = EXCLUDED.exec(reason)?.[1];
  const words = (error?.abort ?? "").slice(ABORT_OPENING.length).trim();
  const says =
    words && !words.startsWith(error?.root.slice(0, 40) ?? "")
      ? [`Spark: ${words.split(/ Most recent/)[0]}`]
      : [];
  return {
    attempt,
    verdict: "aborted",
    moment: end,
    error,
    headline: `${failedIn(job, attempt?.stage.id)}${error ? `: ${errorHeadline(error)}` : "."}`,
    finding: {
      kind: "job-failed",
      ...subjectOf(log, attempt, end.time, job),
      summary: exclusion
        ? "A task that had failed was excluded from every executor, so it could not run again."
        : `${jobName(job)} failed${at(log, end.time)}.`,
      evidence: [...says, ...(error ? wrapperEvidence(error) : [])],
      ...explanation,
      advice: [
        ...explanation.advice,
        ...(exclusion
          ? [`With more executors, or spark.${exclusion}.enabled off, the task gets its other tries.`]
          : []),
      ],
    },
  };
}
