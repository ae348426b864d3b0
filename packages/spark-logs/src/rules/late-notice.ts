import { indexOfPartition } from "../analysis/pending-stage.js";
import { at, partitionList } from "../analysis/wording.js";
import { attemptName, isBefore } from "../model/spark-log.js";
import type { HangRule } from "./known-hang.js";

/** The notice of a success waits only behind other tasks' results, so an older one has long been delivered. */
const MAX_NOTICE_DELAY_MS = 60_000;

/** Each task that the attempt never launched had just succeeded in an older one, whose output was not kept. */
export const lateNotice: HangRule = (log, { attempt, awaited, launched, finished }) => {
  if (attempt.stage.isResult || isBefore(log, "3.0.0")) return undefined;
  const { tasks } = log;
  const successes = new Map<number, number>();
  for (const row of attempt.stage.attempts.slice(0, -1).flatMap(({ rows }) => rows)) {
    const partition = tasks.partition[row] as number;
    const index = indexOfPartition(attempt, partition);
    const isRecent = attempt.start.time - (tasks.end[row] as number) <= MAX_NOTICE_DELAY_MS;
    if (index < 0 || launched.has(index) || finished.has(index) || !isRecent) continue;
    if (tasks.outcomeAt(row, attempt.start.seq) === "succeeded")
      successes.set(partition, tasks.end[row] as number);
  }
  if (successes.size < awaited) return undefined;
  const [time] = successes.values();
  return {
    fault: "late-notice",
    evidence: [
      `An older attempt finished ${partitionList([...successes.keys()].sort((a, b) => a - b))}${at(log, time as number)}, ` +
        `but that output was not kept. Stage ${attemptName(attempt)} was made to run it again, and never launched it.`,
    ],
    mechanism:
      "The notice of the older success goes through a queue. It arrived after the new task set was made.",
    wait: "known",
  };
};
