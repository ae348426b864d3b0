import type { PendingStage } from "../analysis/pending-stage.js";
import type { LoggedError } from "../errors/logged-error.js";
import type { Attempt, SparkLog } from "../model/spark-log.js";

export interface FailedCopy {
  readonly row: number;
  readonly error: LoggedError;
}

/** By index, in order of their ends: the failures that count towards `spark.task.maxFailures`. */
export function failedCopies(log: SparkLog, attempt: Attempt): Map<number, FailedCopy[]> {
  const { index, endSeq } = log.tasks;
  const byIndex = new Map<number, FailedCopy[]>();
  const failed = attempt.rows.filter((row) => log.failures.has(row));
  for (const row of failed.sort((a, b) => (endSeq[a] as number) - (endSeq[b] as number))) {
    const failure = log.failures.get(row);
    if (failure?.kind !== "failed" && !(failure?.kind === "lost" && failure.counts)) continue;
    const copies = byIndex.get(index[row] as number) ?? [];
    copies.push({ row, error: failure.error });
    byIndex.set(index[row] as number, copies);
  }
  return byIndex;
}

/** The failures of the task that has most of them and has never succeeded. */
export function mostFailedTask(
  log: SparkLog,
  { attempt, finished, requeued, horizon }: PendingStage,
): FailedCopy[] {
  let most: FailedCopy[] = [];
  for (const [index, all] of failedCopies(log, attempt)) {
    const copies = all.filter(({ row }) => (log.tasks.endSeq[row] as number) < horizon.seq);
    if (!finished.has(index) && !requeued.has(index) && copies.length > most.length) most = copies;
  }
  return most;
}
