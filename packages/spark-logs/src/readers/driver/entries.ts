import { frameIn, TOP_FRAMES } from "../../errors/frames.js";
import { isExceptionLine } from "../../errors/logged-error.js";
import type { DriverLine } from "./line.js";
import { findMessage } from "./messages.js";

/** One call of a logger with the lines that it spans, or what the application printed by itself. */
export interface Entry {
  readonly kind: "logged" | "traceback" | "uncaught" | "printed";
  readonly prefix: string;
  /** Of the frames of Spark and of other libraries, it has only each exception's first few. */
  text: string;
  hadSparkFrame?: boolean;
}

const LOGGER_HEAD =
  /^(?:\[?(?:\d{2,4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d|(?:\S.{0,100}?\b|)(?:INFO|WARN|WARNING|ERROR|DEBUG|TRACE|FATAL)\b[\]: ])/;
const TRACEBACK = /^(?:\w+ +)?Traceback \(most recent call last\)/;
const UNCAUGHT =
  /^Exception in thread "(?:main" |(?!Executor)[^"]*" java\.lang\.OutOfMemoryError)|^Error: .*\.\w+Exception:/;
/** The traceback that follows is part of what came before, or is that of a side thread. */
const INTRODUCES_TRACEBACK =
  /^(?:During handling|The above exception|Exception (?:in thread|ignored)|--- Logging error)|(?:stack trace|traceback) below[.:]$|(?:Exception|Error):$/;
/** This frame tells an executor's exception from the driver's, in a log that holds both. */
export const EXECUTORS_MAIN = "CoarseGrainedExecutorBackend";
const MAX_ENTRY_CHARACTERS = 100_000;
/** Standard output and standard error overtake each other, so log lines can land inside a traceback. */
const MAX_INTERLEAVED = 30;

export const opensEntry = (line: string): boolean =>
  LOGGER_HEAD.test(line) && (line.charCodeAt(0) <= 0x39 || !isExceptionLine(line));

/** Groups a driver's lines into entries. */
export class EntryAssembler {
  /** The entry that takes the next line, then any log lines that have interrupted it. */
  private held: Entry[] = [];
  private lastLine = "";
  /** How many frames of the JVM have come in a row. */
  private depth = 0;
  private hasLevels = false;

  constructor(private readonly deliver: (entry: Entry) => void) {}

  push({ prefix, text }: DriverLine): void {
    const [open] = this.held;
    const kind = this.kindOpenedBy(text);
    if (kind === "logged" && open?.kind === "traceback" && this.isUnfinished())
      this.held.push({ kind, prefix, text });
    else if (kind !== undefined || !open) {
      this.flush();
      this.depth = 0;
      this.held.push({ kind: kind ?? "printed", prefix, text });
      this.lastLine = kind === "logged" ? "" : text;
    } else if (text.trim() === "") this.append(open, "");
    else {
      this.lastLine = text;
      const frame = frameIn(text);
      if (frame && text.includes("org.apache.spark")) open.hadSparkFrame = true;
      // These are most of a trace, and say nothing.
      this.depth = frame?.language === "jvm" ? this.depth + 1 : 0;
      if (this.depth <= TOP_FRAMES || frame?.userLocation || text.includes(EXECUTORS_MAIN))
        this.append(open, text);
    }
  }

  flush(): void {
    const { held } = this;
    this.held = [];
    for (const entry of held) this.deliver(entry);
  }

  private append(entry: Entry, line: string): void {
    if (entry.text.length < MAX_ENTRY_CHARACTERS) entry.text += `\n${line}`;
  }

  private isUnfinished(): boolean {
    return (
      this.held.length < MAX_INTERLEAVED &&
      /^ {2}|^Traceback|error occurred while calling/.test(this.lastLine)
    );
  }

  private kindOpenedBy(line: string): Entry["kind"] | undefined {
    if (opensEntry(line)) {
      this.hasLevels = true;
      return "logged";
    }
    if (UNCAUGHT.test(line)) return "uncaught";
    if (TRACEBACK.test(line))
      return INTRODUCES_TRACEBACK.test(this.lastLine.trim()) ? undefined : "traceback";
    // A layout may have neither time nor level.
    const message = this.hasLevels ? undefined : findMessage(line);
    return message && message.kind !== "aborted" && !/failure:\s*$/.test(this.lastLine)
      ? "logged"
      : undefined;
  }
}
