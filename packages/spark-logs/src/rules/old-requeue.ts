import { at, partitionList } from "../analysis/wording.js";
import { attemptName } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import type { HangRule } from "./known-hang.js";

/** All that the stage still waits for was put back by an older attempt. */
export const oldRequeue: HangRule = (log, { attempt, awaited, requeued, foreignRequeues, launched }) => {
  if (attempt.number === 0) return undefined;
  // A driver log does not name the attempt, but a task set that has completed puts nothing back.
  const own = [...requeued].filter(([index, { row }]) =>
    row === UNKNOWN
      ? attempt.taskSetCompleted
      : log.tasks.attempt[row] !== attempt.position && launched.has(index),
  );
  const requeues = [...foreignRequeues, ...own.map(([, requeue]) => requeue)];
  const partitions = [...new Set(requeues.map(({ partition }) => partition))].sort((a, b) => a - b);
  if (!requeues[0] || partitions.length < awaited) return undefined;
  return {
    fault: "old-requeue",
    evidence: [
      `After stage ${attemptName(attempt)} began, an older attempt reported ${partitionList(partitions)} as ` +
        `resubmitted, for an executor that was lost${at(log, requeues[0].time)}.`,
    ],
    mechanism:
      "The DAG scheduler took that requeue for the new attempt's, and waits for a task that no task set will launch.",
    wait: "dead-task-set",
  };
};
