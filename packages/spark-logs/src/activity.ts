import { wasCancelled } from "./analysis/cancellations.js";
import { FORGOTTEN } from "./model/forgetting.js";
import { attemptOf, executorAt, type Job, type SparkLog } from "./model/spark-log.js";
import type { TaskOutcome } from "./model/task-table.js";

/** One launched copy of a task. Times are Unix milliseconds; a driver log's are read as if in UTC. */
export interface LoggedTask {
  readonly executor: string;
  readonly stage: number;
  readonly attempt: number;
  /** -1 if the log does not tell. */
  readonly partition: number;
  readonly start: number;
  /** NaN for a task that was still running. */
  readonly end: number;
  readonly outcome: TaskOutcome;
}

/** What ran while a job was active. It has no tasks if the log has no times. */
export interface Activity {
  /** Undefined if the log does not give the job's id. */
  readonly job: number | undefined;
  /** How many jobs the whole log has. */
  readonly jobs: number;
  readonly start: number;
  readonly end: number;
  /** What happened at `end`. */
  readonly ending: "succeeded" | "failed" | "cancelled" | "log-ends";
  /** The log's times are whole seconds, so each launch was placed within its second. */
  readonly isEstimated: boolean;
  readonly tasks: Iterable<LoggedTask>;
  readonly lostExecutors: readonly {
    readonly executor: string;
    readonly time: number;
    readonly reason: string;
  }[];
}

const SECOND_MS = 1000;

function endingOf(job: Job | undefined): Activity["ending"] {
  if (!job?.end) return "log-ends";
  if (job.end.succeeded) return "succeeded";
  return wasCancelled(job) ? "cancelled" : "failed";
}

/**
 * A launch time for each row of a log in whole seconds, such that a task with a stated duration both begins and
 * ends in the seconds that the log gives, and begins no sooner than the task whose core it took had ended.
 */
function launchesWithinSeconds(log: SparkLog): Float64Array {
  const { tasks } = log;
  const starts = tasks.start.slice(0, tasks.size);
  const lastEnds = new Float64Array(log.executors.length);
  let unplaced: number[] = [];
  function place(row: number): void {
    const stamp = tasks.start[row] as number;
    const toEndInTime = (tasks.end[row] as number) - (tasks.duration[row] as number) || stamp;
    const latest = Math.min(stamp, toEndInTime) + SECOND_MS - 1;
    starts[row] = Math.max(
      stamp,
      Math.min(latest, Math.max(toEndInTime, lastEnds[tasks.executor[row] as number] as number)),
    );
  }
  // Spark logs a launch just before the end of the task that freed its core.
  log.journal.walk({
    started: (row) => void unplaced.push(row),
    ended(row) {
      const successor =
        unplaced.at(-1) !== row && tasks.executor[unplaced.at(-1) ?? -1] === tasks.executor[row]
          ? unplaced.pop()
          : undefined;
      unplaced.forEach(place);
      unplaced = [];
      const executor = tasks.executor[row] as number;
      lastEnds[executor] = Math.max(
        lastEnds[executor] as number,
        (starts[row] as number) + (tasks.duration[row] as number) || 0,
      );
      if (successor !== undefined) place(successor);
    },
  });
  unplaced.forEach(place);
  return starts;
}

export function activityDuring(log: SparkLog, job: Job | undefined): Activity {
  const { tasks } = log;
  const start = job?.start?.time || log.startTime;
  const loggedEnd = job?.end?.time || log.endTime;
  const isDuring = (time: number): boolean => time >= start && time <= loggedEnd;
  const isEstimated = log.source === "driver-log" && start % SECOND_MS === 0 && loggedEnd % SECOND_MS === 0;
  const starts = isEstimated ? launchesWithinSeconds(log) : tasks.start;
  const lastSeq = job?.end?.seq ?? log.journal.length;
  const firstSeq = job?.start?.seq ?? 0;

  function* launches(): Generator<LoggedTask> {
    for (let row = 0; row < tasks.size; row++) {
      const { stage, number, start: submitted } = attemptOf(log, row);
      const endedBefore = tasks.outcomeAt(row, firstSeq) !== "running";
      if (
        !isDuring(tasks.start[row] as number) ||
        endedBefore ||
        submitted.seq > lastSeq ||
        stage.id === FORGOTTEN.stage.id
      )
        continue;
      const hasEnded = isDuring(tasks.end[row] as number);
      yield {
        executor: executorAt(log, tasks.executor[row] as number).id,
        stage: stage.id,
        attempt: number,
        partition: tasks.partition[row] as number,
        start: starts[row] as number,
        end: hasEnded ? (starts[row] as number) + Math.max(0, tasks.duration[row] as number) : Number.NaN,
        outcome: hasEnded ? tasks.outcomeOf(row) : "running",
      };
    }
  }
  // A task may end late in the second in which its job did.
  let end = loggedEnd;
  for (const task of launches()) end = Math.max(end, task.end || task.start);

  const lostExecutors = log.executors.flatMap(({ id, removal }) =>
    removal && isDuring(removal.time) ? [{ executor: id, time: removal.time, reason: removal.reason }] : [],
  );
  const id = job && job.id >= 0 ? job.id : undefined;
  return {
    job: id,
    jobs: log.jobs.size + log.forgottenJobs.length,
    start,
    end,
    ending: endingOf(job),
    isEstimated,
    tasks: { [Symbol.iterator]: launches },
    lostExecutors,
  };
}
