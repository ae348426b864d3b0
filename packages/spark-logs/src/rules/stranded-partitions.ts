import { counted, formatCount } from "@stagelab/scheduler";
import { type Found, jobOf, type Suspicion, subjectOf } from "../analysis/findings.js";
import type { IdleThreshold } from "../analysis/idle-threshold.js";
import { namedPartitions, type PendingStage } from "../analysis/pending-stage.js";
import { at, executorName, failedIn, MUST_RESTART, partitionList, stuckIn } from "../analysis/wording.js";
import {
  type Attempt,
  attemptName,
  executorAt,
  isBefore,
  keepsFinishedPartitions,
  type OutputLoss,
  type SparkLog,
} from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { lateNotice } from "./late-notice.js";
import { type Stranded, strandingIn } from "./stranding-proofs.js";

const MAX_LOSSES_SHOWN = 5;

function describeLoss(log: SparkLog, { cause, executor, time }: OutputLoss): string {
  const holder = executorName(log, executor);
  if (cause === "bogus") return `discarded as possibly bogus${at(log, time)}, since ${holder} had failed`;
  if (cause === "hostLost") return `lost with the host of ${holder}${at(log, time)}`;
  if (cause === "fetchFailure") return `dropped from ${holder}${at(log, time)}, after a fetch failure`;
  const reason = executorAt(log, executor).removal?.reason;
  return `lost with ${holder}${at(log, time)}${reason ? ` (${reason.split(/\.(?: |$)/)[0]})` : ""}`;
}

function lossEvidence(log: SparkLog, attempt: Attempt, partitions: readonly number[]): string[] {
  const groups = new Map<string, { loss: OutputLoss; partitions: number[] }>();
  for (const partition of partitions) {
    const loss = attempt.lost?.get(partition);
    if (!loss) continue;
    const key = `${loss.cause} ${loss.executor}`;
    const group = groups.get(key) ?? { loss, partitions: [] };
    groups.set(key, group);
    group.partitions.push(partition);
  }
  const lines = [...groups.values()]
    .slice(0, MAX_LOSSES_SHOWN)
    .map((group) => `The output of ${partitionList(group.partitions)} was ${describeLoss(log, group.loss)}.`);
  const more = groups.size - lines.length;
  return more > 0 ? [...lines, `The rest went in ${counted(more, "other failure")}.`] : lines;
}

function explain(log: SparkLog, pending: PendingStage): { fault?: string; cause: string; advice: string[] } {
  const record =
    "keeps a record of each stage's finished partitions, and marks them as done in every retry. The task set then " +
    "never launches them, while the DAG scheduler waits for them.";
  if (keepsFinishedPartitions(log) || log.sparkVersion === undefined)
    return { fault: "spark-25250", cause: `Spark 2.4.1 ${record}`, advice: [MUST_RESTART] };
  if (isBefore(log, "3.0.0")) {
    return {
      cause: `Apache Spark ${log.sparkVersion} is not known to do this, but Spark 2.4.1 ${record}`,
      advice: [
        "Ask whoever built this Spark whether it has apache/spark PR 23871 without its revert, PR 24359.",
        MUST_RESTART,
      ],
    };
  }
  const notice = lateNotice(log, pending);
  return notice
    ? { fault: notice.fault, cause: notice.mechanism, advice: [MUST_RESTART] }
    : {
        cause: "The task set took them for finished. No known fault of this release fits.",
        advice: [MUST_RESTART, "Report it to Apache Spark with this log."],
      };
}

function report(
  log: SparkLog,
  pending: PendingStage,
  stranded: Stranded,
  threshold: IdleThreshold,
  crashed: boolean,
): Found {
  const { attempt, zombieSuccesses } = pending;
  const { firstCount, lastCount, taskSetCompleted } = attempt;
  const name = attemptName(attempt);
  const subject = subjectOf(log, attempt, pending.quietSince);
  const isAccountedFor = taskSetCompleted && zombieSuccesses.length === 0;
  const launched = isAccountedFor ? attempt.tasks - stranded.count : subject.launched;
  const partitions = namedPartitions(attempt, stranded.indexes);
  const holders = new Set(partitions.map((partition) => attempt.lost?.get(partition)?.executor ?? UNKNOWN));
  holders.delete(UNKNOWN);

  const evidence = lossEvidence(log, attempt, partitions);
  evidence.push(
    `Stage ${name} was submitted${at(log, attempt.start.time)} with ${counted(attempt.tasks, "task")}, ` +
      `and launched ${formatCount(launched)}.`,
  );
  if (firstCount) {
    const counts = `from ${firstCount.finished}/${attempt.tasks} to ${lastCount}/${attempt.tasks}`;
    evidence.push(`Its task set counted ${counts}${taskSetCompleted ? " and was removed as complete" : ""}.`);
  }
  if (partitions.length < stranded.count) {
    evidence.push(
      `The log names only ${formatCount(partitions.length)} of the partitions. The whole log would name all.`,
    );
  }
  if (crashed)
    evidence.push("All of its tasks were marked as done, which crashes the driver of Spark 2.4.1.");
  evidence.push(...threshold.describe(pending));

  const explanation = explain(log, pending);
  const summary = `Stage ${name} never launched ${counted(stranded.count, "partition")} whose output was lost.`;
  return {
    attempt,
    verdict: crashed ? "aborted" : "hung",
    headline: crashed
      ? `${failedIn(jobOf(attempt), attempt.stage.id)}.`
      : stuckIn(jobOf(attempt), attempt.stage.id, explanation.fault),
    finding: {
      kind: "stranded-partitions",
      ...subject,
      launched,
      stranded: partitions,
      strandedCount: stranded.count,
      executors: [...holders].map((holder) => executorAt(log, holder).id),
      summary,
      evidence,
      ...explanation,
    },
  };
}

/** An excerpt that lacks the retry's submission may also lack its first results, so a high count only hints. */
function countBeginsHigh(log: SparkLog, { attempt }: PendingStage): Suspicion | undefined {
  const before = (attempt.firstCount?.finished ?? 1) - 1;
  if (
    attempt.sawSubmission ||
    before === 0 ||
    !(keepsFinishedPartitions(log) || log.sparkVersion === undefined)
  )
    return undefined;
  return {
    missing:
      `The count of stage ${attemptName(attempt)} begins at ${before + 1}/${attempt.tasks}. If no earlier line was left out, ` +
      `${counted(before, "task")} counted as finished without running, which is the hang spark-25250 of Spark 2.4.1.`,
  };
}

export function strandedPartitions(
  log: SparkLog,
  pending: PendingStage,
  threshold: IdleThreshold,
): Found | Suspicion | undefined {
  const { attempt } = pending;
  if (attempt.number === 0 || attempt.stage.isResult) return undefined;
  const stranding = strandingIn(log, pending, threshold);
  if (!stranding) return countBeginsHigh(log, pending);
  if (stranding.proof)
    return report(log, pending, stranding, threshold, stranding.proof === "crashedOnEmptySet");
  if (!stranding.isSuspect) return undefined;
  return {
    missing:
      `Stage ${attemptName(attempt)} has not launched ${counted(stranding.count, "partition")} whose output was ` +
      "lost. Spark 2.4.1 never launches those, but this log does not show enough of the retry to be sure.",
  };
}
