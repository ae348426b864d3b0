import { InputError } from "@stagelab/scheduler";
import { logsAt, singleFile } from "../input/locate.js";
import type { SparkLog } from "../model/spark-log.js";
import type { LogsRead } from "./read-one.js";
import { readEach } from "./read-threads.js";

/** A path, several paths, or a stream of bytes such as `process.stdin`. */
export type LogInput = string | readonly string[] | AsyncIterable<Uint8Array>;

export interface Reading extends Pick<LogsRead, "read"> {
  /** Why each file that holds no log was passed over. */
  readonly refusals: string[];
}

const passedOver = ({ file }: SparkLog): string => `${file}: it has no line from the scheduler`;

/** Reads each application in the input in turn, streaming. Throws `InputError` if there is none. */
export async function* readLogs(input: LogInput, { read, refusals }: Reading): AsyncGenerator<SparkLog> {
  const source = typeof input === "string" ? [input] : input;
  const isStream = Symbol.asyncIterator in source;
  const name = isStream ? "standard input" : source.join(", ");
  let isEmpty = true;
  let scrap: SparkLog | undefined;
  try {
    const files = isStream ? [singleFile({ name, open: () => source }, true)] : logsAt(source);
    for await (const { logs, refusal, read: size } of readEach(files)) {
      for (const unit of ["files", "lines", "bytes"] as const) read[unit] += size[unit];
      if (refusal) refusals.push(refusal);
      for (const log of logs) {
        isEmpty &&= log.isScrap === true;
        if (!log.isScrap) yield log;
        else if (scrap) refusals.push(passedOver(log));
        else scrap = log;
      }
    }
  } catch (error) {
    const { syscall, code, path = name, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new InputError(`${path}: ${code === "ENOENT" ? "no such file or folder" : message}`);
  }
  if (scrap && isEmpty) yield scrap;
  else if (scrap) refusals.push(passedOver(scrap));
  else if (isEmpty)
    throw new InputError(refusals[0] ?? (name ? `${name}: it holds no log` : "no path was given"));
}
