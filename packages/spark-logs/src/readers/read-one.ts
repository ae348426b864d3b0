import { basename, dirname } from "node:path";
import { formatCount } from "@stagelab/scheduler";
import { DecodeError, decode } from "../input/decode.js";
import { LineSplitter } from "../input/lines.js";
import type { LogFile, LogFiles } from "../input/locate.js";
import type { SparkLog } from "../model/spark-log.js";
import { Router } from "./router.js";

export interface LogsRead {
  /** The applications that the files tell of. */
  readonly logs: SparkLog[];
  /** Why there is none. */
  readonly refusal: string | undefined;
  /** `bytes` is counted after decompression. */
  readonly read: { files: number; lines: number; bytes: number };
}

/** Returns the fault that stopped the reading early, if one did. */
async function readFile(
  file: LogFile,
  router: Router,
  read: LogsRead["read"],
): Promise<DecodeError | undefined> {
  const splitter = new LineSplitter(router);
  router.fileName = file.name;
  router.lineNumber = 0;
  try {
    for await (const chunk of decode(file.open())) {
      read.bytes += chunk.length;
      splitter.push(chunk);
    }
    return undefined;
  } catch (error) {
    if (error instanceof DecodeError) return error;
    throw error;
  } finally {
    router.flush(splitter);
    read.files++;
    read.lines += router.lineNumber;
  }
}

export async function readOne(log: LogFiles): Promise<LogsRead> {
  const router = new Router();
  const read = { files: 0, lines: 0, bytes: 0 };
  const unplaced: string[] = [];
  let refusal: string | undefined;
  for (const [position, file] of log.files.entries()) {
    const absent = log.absent.get(position);
    if (absent && position > 0) router.builder.gap(absent);
    else if (absent) unplaced.push(absent);
    const fault = await readFile(file, router, read);
    if (!fault) continue;
    const isOpen = fault.mayBeOpen && log.inProgress && position === log.files.length - 1;
    const lines = formatCount(router.lineNumber);
    const what = `${file.name}: ${fault.message}. Only its first ${lines} lines could be read.`;
    refusal ??= `${file.name}: ${fault.message}`;
    if (isOpen)
      router.builder.log.notes.add(`Spark had not closed ${file.name}. All ${lines} lines were read.`);
    else router.builder.gap(what);
  }
  router.finish();
  const { logs } = router;
  const { name } = log.files[0] as LogFile;
  for (const each of logs)
    each.file = log.files.length > 1 || basename(name).startsWith("events_1_") ? dirname(name) : name;
  logs[0]?.gaps.unshift(...unplaced.map((what) => ({ seq: 0, what })));
  refusal ??= `${name}: ${read.bytes === 0 ? "it is empty" : "not a Spark event log or driver log"}`;
  return { logs, read, refusal: logs.length > 0 ? undefined : refusal };
}
