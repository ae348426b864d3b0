import { type Attempt, attemptName, type Job, partitionOf, type SparkLog } from "../model/spark-log.js";
import { UNKNOWN } from "../model/task-table.js";
import { type Found, subjectOf } from "./findings.js";
import { at, counted, executorName, some } from "./wording.js";

const TASK_LIMIT = /Task (\d+) in stage (\d+)\.(\d+) failed (\d+) times/;
/** The JVM's `PipedRDD`, and PySpark's `pipe`. */
const PIPE_FAILURE =
  /Subprocess exited with status|Pipe function .* exited with (error )?code|Cannot run program/;
const OUT_OF_MEMORY = /OutOfMemory|memory limits|OOMKilled/;
const MAX_EXECUTORS_SHOWN = 4;

interface Culprit {
  readonly attempt: Attempt;
  readonly index: number;
  readonly failures?: number;
}

function errorOf(log: SparkLog, row: number): string | undefined {
  const failure = log.failures.get(row);
  return failure?.kind === "failed" || (failure?.kind === "lost" && failure.counts)
    ? failure.error
    : undefined;
}

function namedIn(log: SparkLog, reason: string): Culprit | undefined {
  const [, index, stage, number, failures] = (TASK_LIMIT.exec(reason) ?? []).map(Number);
  const attempt = log.stages.get(stage as number)?.attempts.find((attempt) => attempt.number === number);
  return attempt && { attempt, index: index as number, failures: failures as number };
}

/** A job can end with the task's own exception in place of the scheduler's message. */
function lastToFail(log: SparkLog, job: Job): Culprit | undefined {
  if (job.end?.reason?.startsWith("Job aborted due to stage failure")) return undefined;
  const { endSeq, index } = log.tasks;
  let last: (Culprit & { seq: number }) | undefined;
  for (const stage of job.stages) {
    const attempt = stage.attempts.at(-1);
    if (attempt?.end?.how !== "aborted") continue;
    for (const row of attempt.rows) {
      const seq = endSeq[row] as number;
      if (errorOf(log, row) === undefined || seq > attempt.end.seq || seq < (last?.seq ?? 0)) continue;
      last = { attempt, index: index[row] as number, seq };
    }
  }
  return last;
}

function explain(firstError: string, piped: boolean): { cause: string; advice: string[] } {
  if (piped) {
    return {
      cause: "A piped command failed.",
      advice: [
        "Read the command's own message in that executor's stderr. Spark does not send it to the driver.",
        "Run the command by hand on that partition's input.",
      ],
    };
  }
  if (OUT_OF_MEMORY.test(firstError)) {
    return {
      cause: "The task ran out of memory.",
      advice: ["Give executors more memory, or split the partition, which may be larger than the others."],
    };
  }
  if (firstError.startsWith("ExecutorLostFailure")) {
    return {
      cause: "The task's executor was lost, which counts as a failure of the task.",
      advice: [
        "Read that executor's log to see why it ended.",
        "If executors go for reasons that have nothing to do with the task, raise spark.task.maxFailures.",
      ],
    };
  }
  return {
    cause: "The task's own code threw.",
    advice: ["Fix that error. Raising spark.task.maxFailures helps only if the error comes and goes."],
  };
}

export function taskFailures(log: SparkLog, job: Job): Found | undefined {
  const reason = job.end?.reason ?? "";
  const culprit = namedIn(log, reason) ?? lastToFail(log, job);
  if (!culprit) return undefined;
  const { attempt, index } = culprit;
  const { tasks } = log;
  const rows = attempt.rows
    .filter((row) => tasks.index[row] === index && errorOf(log, row) !== undefined)
    .sort((a, b) => (tasks.endSeq[a] as number) - (tasks.endSeq[b] as number));
  const errors = rows.map((row) => errorOf(log, row) as string);
  const [firstError = reason] = errors;
  const failures = culprit.failures ?? rows.length;
  const piped = PIPE_FAILURE.test(firstError);
  const partition = partitionOf(attempt, index);

  const evidence = [`First error${at(log, tasks.end[rows[0] as number] as number)}: ${firstError}`];
  if ((errors.at(-1) ?? firstError) !== firstError) evidence.push(`Last error: ${errors.at(-1)}`);
  const executors = [...new Set(rows.map((row) => executorName(log, tasks.executor[row] as number)))];
  if (executors.length > 0) evidence.push(`It failed on ${some(executors, MAX_EXECUTORS_SHOWN)}.`);
  evidence.push(`The job was aborted${at(log, job.end?.time as number)}.`);
  const task = `${index}${partition === index || partition === UNKNOWN ? "" : ` (partition ${partition})`}`;
  return {
    attempt,
    verdict: "aborted",
    finding: {
      kind: "task-failures",
      ...subjectOf(log, attempt, job.end?.time),
      partition: partition === UNKNOWN ? undefined : partition,
      failures,
      firstError,
      piped,
      summary: `${piped ? "The piped command of task" : "Task"} ${task} of stage ${attemptName(attempt)} failed ${counted(failures, "time")}.`,
      evidence,
      ...explain(firstError, piped),
    },
  };
}
