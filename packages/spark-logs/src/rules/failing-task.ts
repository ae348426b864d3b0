import { counted } from "@stagelab/scheduler";
import { errorHeadline, explainError } from "../analysis/explain-error.js";
import { type Found, subjectOf } from "../analysis/findings.js";
import type { PendingStage } from "../analysis/pending-stage.js";
import { executorList, knownPartition, taskName } from "../analysis/wording.js";
import { attemptName, type SparkLog } from "../model/spark-log.js";
import { mostFailedTask } from "./failed-copies.js";

/** One failure is everyday life. */
const MIN_FAILURES = 2;

/** A task that keeps failing, and had not yet used up its tries when the log or the job ended. */
export function failingTask(log: SparkLog, pending: PendingStage): Found | undefined {
  const copies = mostFailedTask(log, pending);
  const last = copies.at(-1);
  if (!last || copies.length < MIN_FAILURES) return undefined;
  const { attempt } = pending;
  const failed = `stage ${attemptName(attempt)}, ${taskName(log, last.row)} had failed ${counted(copies.length, "time")}`;
  return {
    attempt,
    headline: `In ${failed}: ${errorHeadline(last.error)}`,
    finding: {
      kind: "failing-task",
      ...subjectOf(log, attempt, log.tasks.end[last.row]),
      partition: knownPartition(log.tasks.partition[last.row] as number),
      failures: copies.length,
      summary: `In ${failed}, and never succeeded.`,
      evidence: [
        `It failed on ${executorList(
          log,
          copies.map(({ row }) => row),
        )}.`,
      ],
      ...explainError(log, last.error, "task"),
    },
  };
}
