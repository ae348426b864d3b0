import { basename, dirname } from "node:path";
import { formatCount, InputError } from "@stagelab/scheduler";
import { DecodeError, decode } from "../input/decode.js";
import { LineSplitter } from "../input/lines.js";
import { type LogFile, type LogFiles, logsAt, singleFile } from "../input/locate.js";
import type { SparkLog } from "../model/spark-log.js";
import { Router } from "./router.js";

/** A path, several paths, or a stream of bytes such as `process.stdin`. */
export type LogInput = string | readonly string[] | AsyncIterable<Uint8Array>;

export interface Reading {
  /** `bytes` is counted after decompression. */
  readonly read: { files: number; lines: number; bytes: number };
  /** Why each file that holds no log was passed over. */
  readonly refusals: string[];
}

/** Returns the fault that stopped the reading early, if one did. */
async function readFile(
  file: LogFile,
  router: Router,
  read: Reading["read"],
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

/** The applications in one log, or why it has none. */
async function readOne(log: LogFiles, read: Reading["read"]): Promise<SparkLog[] | string> {
  const router = new Router();
  const bytesBefore = read.bytes;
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
  if (logs.length > 0) return logs;
  if (refusal) return refusal;
  if (read.bytes === bytesBefore) return `${name}: it is empty`;
  return router.driver.sawSparkLine
    ? `${name}: this Spark log has no line from the scheduler; give the event log, or the driver's own log`
    : `${name}: not a Spark event log or driver log`;
}

/** Reads each application in the input in turn, streaming. Throws `InputError` if there is none. */
export async function* readLogs(input: LogInput, { read, refusals }: Reading): AsyncGenerator<SparkLog> {
  const source = typeof input === "string" ? [input] : input;
  const isStream = Symbol.asyncIterator in source;
  const name = isStream ? "standard input" : source.join(", ");
  let isEmpty = true;
  try {
    for await (const files of isStream ? [singleFile({ name, open: () => source }, true)] : logsAt(source)) {
      const result = await readOne(files, read);
      if (typeof result === "string") refusals.push(result);
      else {
        isEmpty = false;
        yield* result;
      }
    }
  } catch (error) {
    const { syscall, code, path = name, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new InputError(`${path}: ${code === "ENOENT" ? "no such file or folder" : message}`);
  }
  if (isEmpty) throw new InputError(refusals[0] ?? (name ? `${name}: it holds no log` : "no path was given"));
}
