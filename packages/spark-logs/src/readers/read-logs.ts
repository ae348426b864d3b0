import { InputError } from "@stagelab/scheduler";
import { DecodeError, decode } from "../input/decode.js";
import { type LineSink, LineSplitter } from "../input/lines.js";
import { type LogFile, type LogFiles, logsAt, singleFile } from "../input/locate.js";
import type { LogBuilder } from "../model/log-builder.js";
import type { SparkLog } from "../model/spark-log.js";
import { DriverClock, plainLine } from "./driver-line.js";
import { findMessage } from "./driver-messages.js";
import { DriverReader } from "./driver-reader.js";
import { EventReader } from "./event-reader.js";

/** A path, or a stream of bytes such as `process.stdin`. */
export type LogInput = string | AsyncIterable<Uint8Array>;

export interface Reading {
  /** One for each application: a YARN log or a History Server zip can hold several attempts. */
  readonly logs: readonly SparkLog[];
  /** `bytes` is counted after decompression. */
  readonly read: { files: number; lines: number; bytes: number };
}

const SPARK_EVENT = /^\s*\{.*"Event"\s*:\s*"(?:[\w.]+\.)?SparkListener/;
const REFORMATTED_EVENT = /"Event"\s*:\s*"SparkListener/;
/** Daemons log their version too, and in a local cluster they share the driver's log. */
const DAEMON = /(?:Master|Worker|Executor|HistoryServer)\W*\d*\W*$/;
const SPARK_LOGGER =
  /\b(?:INFO|WARN|ERROR)\b.*(?:org\.apache\.spark|Spark\w+:|Executor\w*:|NativeCodeLoader)/;
const MAX_DRIVER_LINE_BYTES = 16 * 1024;

/** Hands the lines of one log to the reader for its kind, which the first line that makes sense decides. */
class Router implements LineSink {
  lineNumber = 0;
  fileName = "";
  /** Spark wrote this, though perhaps not a driver at level INFO. */
  sawSparkLine = false;
  private events: EventReader | undefined;
  private readonly drivers: DriverReader[] = [];
  private readonly clock = new DriverClock();
  private atEnd = false;

  get builder(): LogBuilder | undefined {
    return (this.events ?? this.drivers.at(-1))?.builder;
  }

  needsWhole(start: Buffer): boolean {
    this.detectEvents(start, 0, start.length);
    return this.events?.wants(start.toString("latin1")) ?? false;
  }

  line(bytes: Buffer, start: number, end: number, whole: boolean): void {
    this.lineNumber++;
    if (this.atEnd && this.lineNumber === 1 && /\r.+\r/.test(bytes.toString("latin1", start, end))) {
      throw new InputError(`${this.fileName}: its lines end in CR alone; convert them to LF`);
    }
    this.detectEvents(bytes, start, end);
    if (!this.events)
      this.driverLine(bytes.toString("utf8", start, Math.min(end, start + MAX_DRIVER_LINE_BYTES)));
    else if (!this.events.read(bytes, start, end, whole) && !this.atEnd) {
      if (bytes.toString("latin1", start, Math.min(end, start + 100)).trim() === "") return;
      this.events.builder.gap(`Line ${this.lineNumber} of ${this.fileName} is not a whole event.`);
    }
  }

  /** A last line with no newline may be cut anywhere, and is read only if it still makes sense. */
  flush(splitter: LineSplitter): void {
    this.atEnd = true;
    splitter.end();
    this.atEnd = false;
  }

  finish(): SparkLog[] {
    return this.events ? [this.events.builder.finish()] : this.drivers.map((driver) => driver.finish());
  }

  private detectEvents(bytes: Buffer, start: number, end: number): void {
    if (this.events || this.drivers.length > 0) return;
    if (SPARK_EVENT.test(bytes.toString("latin1", start, Math.min(end, start + 1000))))
      this.events = new EventReader();
  }

  private driverLine(raw: string): void {
    const line = plainLine(raw);
    if (this.drivers.length === 0 && REFORMATTED_EVENT.test(line)) {
      throw new InputError(
        `${this.fileName}: line ${this.lineNumber}: an event log must have one event a line, as Spark writes it`,
      );
    }
    const message = findMessage(line);
    let driver = this.drivers.at(-1);
    if (!message || (message.kind === "version" && DAEMON.test(message.prefix))) {
      if (driver) driver.other(line, this.clock.timeOfOther(line));
      else this.sawSparkLine ||= SPARK_LOGGER.test(line.slice(0, 300));
      return;
    }
    if (!driver || (message.kind === "version" && driver.builder.log.stages.size > 0)) {
      driver = new DriverReader();
      this.drivers.push(driver);
    }
    driver.read(message, this.clock.timeOfMessage(message.prefix));
  }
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
    if (absent && router.builder) router.builder.gap(absent);
    else if (absent) unplaced.push(absent);
    const fault = await readFile(file, router, read);
    if (!fault) continue;
    const isOpen = fault.mayBeOpen && log.inProgress && position === log.files.length - 1;
    const lines = router.lineNumber.toLocaleString("en-US");
    const what = `${file.name}: ${fault.message}. Only its first ${lines} lines could be read.`;
    refusal ??= `${file.name}: ${fault.message}`;
    if (isOpen)
      router.builder?.log.notes.add(`Spark had not closed ${file.name}. All ${lines} lines were read.`);
    else if (router.builder) router.builder.gap(what);
    else unplaced.push(what);
  }
  const logs = router.finish();
  logs[0]?.gaps.unshift(...unplaced.map((what) => ({ seq: 0, what })));
  if (logs.length > 0) return logs;
  if (refusal) return refusal;
  const { name } = log.files[0] as LogFile;
  if (read.bytes === bytesBefore) return `${name}: it is empty`;
  return router.sawSparkLine
    ? `${name}: this Spark log has no line from the scheduler; give the event log, or the driver's log at level INFO`
    : `${name}: not a Spark event log or driver log`;
}

/** Reads every application in the input, streaming. Throws `InputError` if there is none. */
export async function readLogs(input: LogInput): Promise<Reading> {
  const name = typeof input === "string" ? input : "standard input";
  const sources = typeof input === "string" ? logsAt(input) : [singleFile({ name, open: () => input }, true)];
  const read = { files: 0, lines: 0, bytes: 0 };
  const logs: SparkLog[] = [];
  const refusals: string[] = [];
  try {
    for await (const source of sources) {
      const result = await readOne(source, read);
      if (typeof result === "string") refusals.push(result);
      else logs.push(...result);
    }
  } catch (error) {
    const { syscall, code, path = name, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new InputError(`${path}: ${code === "ENOENT" ? "no such file or folder" : message}`);
  }
  if (logs.length === 0) throw new InputError(refusals[0] ?? `${name}: it holds no log`);
  for (const log of logs) for (const refusal of refusals) log.notes.add(`Passed over ${refusal}.`);
  return { logs, read };
}
