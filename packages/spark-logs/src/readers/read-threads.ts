import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { LogFiles } from "../input/locate.js";
import { threadModule } from "../input/zstd-thread.js";
import { Journal } from "../model/journal.js";
import { PartitionList } from "../model/partition-list.js";
import { TaskTable } from "../model/task-table.js";
import { type LogsRead, readOne } from "./read-one.js";

/** Fewer logs are read in the time that the threads take to start and warm up. */
const THREAD_WORTHY_LOGS = 32;
const MAX_THREADS = 8;
const LOGS_AHEAD_PER_THREAD = 4;

/** What crosses between threads arrives without its class. */
function revived(result: LogsRead): LogsRead {
  for (const { tasks, journal, attempts } of result.logs) {
    Object.setPrototypeOf(tasks, TaskTable.prototype);
    Object.setPrototypeOf(journal, Journal.prototype);
    for (const { partitions } of attempts)
      if (partitions) Object.setPrototypeOf(partitions, PartitionList.prototype);
  }
  return result;
}

/** Reads each log, in order. Many files are read on all cores. */
export async function* readEach(
  logs: AsyncIterable<LogFiles> | Iterable<LogFiles>,
): AsyncGenerator<LogsRead> {
  const module = threadModule("#read-worker");
  const size = module && availableParallelism() > 1 ? Math.min(availableParallelism(), MAX_THREADS) : 0;
  const workers: Worker[] = [];
  const idle: Worker[] = [];
  const queued: ((worker: Worker) => void)[] = [];
  const ahead: [LogFiles, Promise<LogsRead | null>][] = [];

  const started = (): Worker =>
    workers[workers.push(new Worker(module as string, { execArgv: [] })) - 1] as Worker;

  async function readAside({ files, ...log }: LogFiles): Promise<LogsRead | null> {
    let worker =
      workers.length < size
        ? started()
        : (idle.pop() ?? (await new Promise<Worker>((take) => queued.push(take))));
    worker.postMessage({ ...log, paths: files.map(({ name }) => name) });
    const [result] = await once(worker, "message").catch(() => {
      worker = started();
      return [null];
    });
    (queued.shift() ?? idle.push.bind(idle))(worker);
    return result && revived(result);
  }

  /** A log that a thread failed on is read again here, where its error is thrown with its class. */
  async function* settled(keep: number): AsyncGenerator<LogsRead> {
    for (const [log, result] of ahead.splice(0, Math.max(0, ahead.length - keep)))
      yield (await result) ?? readOne(log);
  }

  try {
    let count = 0;
    for await (const log of logs) {
      const isAside = ++count > THREAD_WORTHY_LOGS && size > 0 && log.files.every(({ isOnDisk }) => isOnDisk);
      ahead.push([log, isAside ? readAside(log) : Promise.resolve(null)]);
      yield* settled(isAside ? size * LOGS_AHEAD_PER_THREAD : 0);
    }
    yield* settled(0);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
