import { InputError } from "@stagelab/scheduler";
import type { LineSink, LineSplitter } from "../input/lines.js";
import type { LogBuilder } from "../model/log-builder.js";
import type { SparkLog } from "../model/spark-log.js";
import { DriverLog } from "./driver/driver-log.js";
import { EventReader } from "./events/event-reader.js";

const SPARK_EVENT = /^\s*\{.*"Event"\s*:\s*"(?:(?:[\w.]+\.)?SparkListener|DBCEventLogging)/;
const REFORMATTED_EVENT = /^\s*"Event"\s*:\s*"SparkListener/;
const LOG_START = '{"Event":"SparkListenerLogStart"';
const DRIVER_START = / INFO .*Running Spark version/;
const MAX_DRIVER_LINE_BYTES = 2 ** 20;
const HEAD_BYTES = 1000;

/** Hands each line to the reader for its kind of log, and starts afresh where `cat` has joined two logs. */
export class Router implements LineSink {
  lineNumber = 0;
  fileName = "";
  /** The applications that have been read to their end. */
  readonly logs: SparkLog[] = [];
  readonly driver = new DriverLog((log) => this.logs.push(log));
  private events: EventReader | undefined;
  private atEnd = false;

  get builder(): LogBuilder {
    return (this.events ?? this.driver).builder;
  }

  needsWhole(start: Buffer): boolean {
    const head = start.toString("latin1");
    if (this.lineNumber === 0 && head.includes('}\r{"Event"')) throw this.endsInCr();
    if (!this.events && SPARK_EVENT.test(head.slice(0, HEAD_BYTES))) this.startEventLog();
    return this.events?.needsWhole(head) ?? head.startsWith('{"');
  }

  line(bytes: Buffer, start: number, end: number, whole: boolean): void {
    this.lineNumber++;
    if (!this.events) this.driverLine(bytes, start, end);
    const result = this.events?.read(bytes, start, end, whole);
    if (result === "another-log") this.readAsFirst(bytes, start, end);
    else if (result === "not-an-event") this.strayLine(bytes, start, end);
  }

  /** A last line with no newline may be cut anywhere, and is read only if it still makes sense. */
  flush(splitter: LineSplitter): void {
    this.atEnd = true;
    splitter.end();
    this.atEnd = false;
  }

  finish(): void {
    this.endEventLog();
    this.driver.finish();
  }

  private endsInCr(): InputError {
    return new InputError(`${this.fileName}: its lines end in CR alone; convert them to LF`);
  }

  private startEventLog(): void {
    this.endEventLog();
    this.events = new EventReader();
  }

  private readAsFirst(bytes: Buffer, start: number, end: number): void {
    this.startEventLog();
    this.events?.read(bytes, start, end, true);
  }

  private endEventLog(): void {
    if (this.events) this.logs.push(this.events.builder.finish());
    this.events = undefined;
  }

  private driverLine(bytes: Buffer, start: number, end: number): void {
    const line = bytes.toString("utf8", start, Math.min(end, start + MAX_DRIVER_LINE_BYTES));
    if (this.atEnd && this.lineNumber === 1 && /\r.+\r/.test(line) && !line.includes("[Stage "))
      throw this.endsInCr();
    if (REFORMATTED_EVENT.test(line)) {
      throw new InputError(
        `${this.fileName}: line ${this.lineNumber}: an event log must have one event a line, as Spark writes it`,
      );
    }
    // A driver's log may quote an event.
    const isEvent = this.driver.builder.log.hasBeginning
      ? line.startsWith(LOG_START)
      : SPARK_EVENT.test(line.slice(0, HEAD_BYTES));
    if (isEvent) this.startEventLog();
    // Text that is copied from a web page has no-break spaces.
    else this.driver.line(line.includes("\u00a0") ? line.replaceAll("\u00a0", " ") : line);
  }

  private strayLine(bytes: Buffer, start: number, end: number): void {
    const line = bytes.subarray(start, end);
    const head = line.toString("latin1", 0, HEAD_BYTES);
    // The log before it was cut in the middle of a line.
    const nextLog = line.indexOf(LOG_START, 1);
    if (nextLog > 0) this.readAsFirst(bytes, start + nextLog, end);
    else if (DRIVER_START.test(head) || (this.builder.log.stop && /^\d.* (?:INFO|WARN) /.test(head))) {
      this.endEventLog();
      this.driverLine(bytes, start, end);
    } else if (!this.atEnd && head.trim() !== "")
      this.builder.gap(`Line ${this.lineNumber} of ${this.fileName} is not a whole event.`);
  }
}
