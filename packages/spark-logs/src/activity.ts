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
  readonly start: number;
  readonly end: number;
  readonly tasks: Iterable<LoggedTask>;
  readonly lostExecutors: readonly {
    readonly executor: string;
    readonly time: number;
    readonly reason: string;
  }[];
}

export function activityDuring(log: SparkLog, job: Job | undefined): Activity {
  const { tasks } = log;
  const start = job?.start?.time || log.startTime;
  const end = job?.end?.time || log.endTime;
  const isDuring = (time: number): boolean => time >= start && time <= end;

  function* launches(): Generator<LoggedTask> {
    for (let row = 0; row < tasks.size; row++) {
      if (!isDuring(tasks.start[row] as number)) continue;
      const { stage, number } = attemptOf(log, row);
      const hasEnded = isDuring(tasks.end[row] as number);
      yield {
        executor: executorAt(log, tasks.executor[row] as number).id,
        stage: stage.id,
        attempt: number,
        partition: tasks.partition[row] as number,
        start: tasks.start[row] as number,
        end: hasEnded ? (tasks.end[row] as number) : Number.NaN,
        outcome: hasEnded ? tasks.outcomeOf(row) : "running",
      };
    }
  }

  const lostExecutors = log.executors.flatMap(({ id, removal }) =>
    removal && isDuring(removal.time) ? [{ executor: id, time: removal.time, reason: removal.reason }] : [],
  );
  return { start, end, tasks: { [Symbol.iterator]: launches }, lostExecutors };
}
