import { counted } from "@stagelab/scheduler";
import { errorHeadline, explainError, wrapperEvidence } from "../analysis/explain-error.js";
import { type Failure, subjectOf } from "../analysis/findings.js";
import { at, executorList, failedIn, knownPartition } from "../analysis/wording.js";
import { plainError } from "../errors/logged-error.js";
import { type Attempt, type Job, type JobEnd, partitionOf, type SparkLog } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { failedCopies } from "./failed-copies.js";

const TASK_LIMIT = /Task (\d+) in stage (\d+)\.(\d+) failed (\d+) times/;
const LAST_PLACE = /\(TID \d+(?:, |\) \()([^()]+)\)/;

interface Culprit {
  /** A pasted message names an attempt of which the log has nothing else. */
  readonly attempt: Attempt | undefined;
  readonly stage: number;
  readonly number: number;
  readonly index: number;
  readonly failures?: number;
}

function namedIn(log: SparkLog, reason: string): Culprit | undefined {
  const match = TASK_LIMIT.exec(reason);
  if (!match) return undefined;
  const [, index, stage, number, failures] = match.map(Number) as [number, number, number, number, number];
  return {
    attempt: log.stages.get(stage)?.attempts.find((each) => each.number === number),
    stage,
    number,
    index,
    failures,
  };
}

/** A job can end with the task's own exception in place of the scheduler's message. */
function lastToFail(log: SparkLog, job: Job): Culprit | undefined {
  if (job.end?.error?.abort) return undefined;
  let last: (Culprit & { seq: number }) | undefined;
  for (const stage of job.stages) {
    const attempt = stage.attempts.at(-1);
    if (attempt?.end?.how !== "aborted") continue;
    for (const [index, copies] of failedCopies(log, attempt)) {
      for (const { row } of copies) {
        const seq = log.tasks.endSeq[row] as number;
        if (seq <= attempt.end.seq && seq >= (last?.seq ?? 0))
          last = { attempt, stage: stage.id, number: attempt.number, index, seq };
      }
    }
  }
  return last;
}

export function taskFailures(log: SparkLog, job: Job, end: JobEnd): Failure | undefined {
  const culprit = namedIn(log, end.reason ?? "") ?? lastToFail(log, job);
  if (!culprit) return undefined;
  const { attempt, stage, number, index } = culprit;
  const copies = (attempt && failedCopies(log, attempt).get(index)) ?? [];
  const [first] = copies;
  // A driver log gives the causes of a repeated error only the first time, and in the abort.
  const last = copies.at(-1)?.error;
  const isCutShort = end.error && last?.root.startsWith(end.error.root) && last.root !== end.error.root;
  const error = (isCutShort ? last : end.error?.abort ? end.error : first?.error) ?? end.error;
  const explanation = error
    ? explainError(log, error, "task")
    : {
        cause: "The log does not give the task's error.",
        advice: ['Give the lines before this one, from "Lost task" on.'],
      };
  const firstError = (first?.error ?? error ?? plainError(end.reason ?? "")).root;
  const failures = culprit.failures ?? copies.length;
  const piped = "error" in explanation && explanation.error.kind === "pipe";
  const partition = attempt ? partitionOf(attempt, index) : UNKNOWN;

  const evidence = error ? wrapperEvidence(error) : [];
  const isRepeat = (text: string): boolean => [error?.root, ...(error?.wrappers ?? [])].includes(text);
  if (first && !isRepeat(firstError))
    evidence.push(`First error${at(log, log.tasks.end[first.row] as number)}: ${firstError}`);
  if (first)
    evidence.push(
      `It failed on ${executorList(
        log,
        copies.map(({ row }) => row),
      )}.`,
    );
  const place = LAST_PLACE.exec(end.error?.abort ?? "")?.[1];
  if (!first && place)
    evidence.push(`Its last try ran on ${place.replace(/(\S+?),? ?(executor \S+)/, "$2 on $1")}.`);
  if (end.time > 0) evidence.push(`The job was aborted${at(log, end.time)}.`);
  const task = `${index}${partition === index || partition === UNKNOWN ? "" : ` (partition ${partition})`}`;
  return {
    attempt,
    verdict: "aborted",
    moment: end,
    error: error && { ...error, abort: end.error?.abort },
    headline: `${failedIn(job, stage)}${error ? `: ${errorHeadline(error)}` : "."}`,
    finding: {
      kind: "task-failures",
      ...subjectOf(log, attempt, end.time, job),
      stage,
      attempt: number,
      partition: knownPartition(partition),
      failures,
      firstError,
      piped,
      summary: `${piped ? "The piped command of task" : "Task"} ${task} of stage ${stage}.${number} failed ${counted(failures, "time")}.`,
      evidence,
      ...explanation,
    },
  };
}
