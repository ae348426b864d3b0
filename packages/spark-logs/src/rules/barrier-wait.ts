import { counted } from "@stagelab/scheduler";
import { type Found, jobOf, subjectOf } from "../analysis/findings.js";
import type { PendingStage } from "../analysis/pending-stage.js";
import { at, duration, executorList, MUST_RESTART, some, stuckIn, taskName } from "../analysis/wording.js";
import { attemptName, type SparkLog } from "../model/spark-log.js";
import { NOTICEABLE_MS } from "./no-executors.js";

const MAX_TASKS_SHOWN = 5;
const TIMES_THE_FIRST_RUN = 5;

/** The tasks of a barrier stage run, and wait for one that has not reached `barrier()` or was never launched. */
export function barrierWait(
  log: SparkLog,
  { attempt, running, horizon }: PendingStage,
  idleMs: number,
): Found | undefined {
  const { stage, sync, rows, tasks } = attempt;
  if (!stage.isBarrier || running.size === 0) return undefined;
  const since = sync?.time ?? (log.tasks.start[rows[0] ?? 0] as number);
  const waitedMs = horizon.time - since || 0;
  const subject = {
    kind: "barrier-wait",
    ...subjectOf(log, attempt, since),
    waitedSeconds: waitedMs / 1000,
  } as const;
  const all = sync?.expected ?? stage.partitions ?? 0;
  if (tasks < all) {
    // An event log does not show the call, and a barrier stage need not make one.
    const [first] = stage.attempts;
    const usualMs = first?.end ? first.end.time - first.start.time : 0;
    if (!sync && waitedMs < Math.max(Math.min(idleMs, NOTICEABLE_MS), TIMES_THE_FIRST_RUN * usualMs))
      return undefined;
    const summary = `Barrier stage ${attemptName(attempt)} ran with ${tasks} of its ${counted(all, "task")}.`;
    return {
      attempt,
      verdict: "hung",
      headline: `${stuckIn(jobOf(attempt), stage.id, "barrier-partial")} ${summary}`,
      finding: {
        ...subject,
        fault: "barrier-partial",
        summary,
        evidence: [
          `Starting${at(log, since)}, it ${sync ? "waited in barrier()" : "ran"} for ${duration(waitedMs)}.`,
        ],
        cause: "barrier() returns only when every partition's task has called it.",
        advice: [MUST_RESTART],
      },
    };
  }
  const absent = rows.filter((row) => sync && !sync.arrived.has(row));
  if (!sync || absent.length === 0) return undefined;
  const names = some(
    absent.map((row) => taskName(log, row)),
    MAX_TASKS_SHOWN,
  );
  const summary = `In stage ${attemptName(attempt)}, ${names} had not reached barrier().`;
  return {
    attempt,
    headline: `${summary} The others had waited there for ${duration(waitedMs)}.`,
    finding: {
      ...subject,
      summary,
      evidence: [`${sync.arrived.size} of ${counted(all, "task")} called it, the first${at(log, since)}.`],
      cause: "A task is slow or blocked before the barrier, or takes a path that skips it.",
      advice: [
        `Take a thread dump of ${executorList(log, absent)}. Each task must call barrier() equally often.`,
      ],
    },
  };
}
