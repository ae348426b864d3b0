import { isExceptionLine } from "../../errors/logged-error.js";
import type { LogBuilder } from "../../model/log-builder.js";
import type { SparkLog } from "../../model/spark-log.js";
import { DriverReader } from "./driver-reader.js";
import { type Entry, EntryAssembler, EXECUTORS_MAIN } from "./entries.js";
import { DriverClock, plainLine } from "./line.js";
import { findMessage } from "./messages.js";
import { Unwrapper } from "./unwrap.js";

/** Daemons log their version too, and in a local cluster they share the driver's log. */
const DAEMON = /(?:Master|Worker|Executor|HistoryServer)\W*\d*\W*$/;
const SPARK_LOGGER =
  /^\d\d\/\d\d\/\d\d [\d:]{8} [A-Z]+ [A-Z][\w$]+: |\b(?:INFO|WARN|ERROR)\b.*(?:org\.apache\.spark|Spark\w+:|Executor\w*:|NativeCodeLoader|(?:Task|DAG|Block|Yarn)\w*(?:Scheduler|Manager|Allocator)\w*:)/;
const PROGRESS_BAR = /\[Stage (\d+):[=> ]*\((\d+) \+ (-?\d+)\) \/ (\d+)\]/g;
const SPARK_TRACE =
  /org\.apache\.spark|pyspark|py4j|Py4JJavaError|Job\s+aborted\s+due|(?:Spark|Analysis|Python)Exception/;

/** In local mode, Python workers print to the driver's output, as when a task that was killed closes their pipe. */
function isWorkersOwn(traceback: string): boolean {
  const outermost = traceback
    .split("\n", 12)
    .find((line) => line.includes('File "') && !line.includes("runpy"));
  return traceback.startsWith("Traceback") && /pyspark[/\\](?:daemon|worker)\.py"/.test(outermost ?? "");
}

/** Turns a driver's output, or a piece of it that someone pasted, into the applications that it tells of. */
export class DriverLog {
  /** Spark wrote this, though perhaps not a driver. */
  private sawSparkLine = false;
  private reader = new DriverReader();
  private isRecognised = false;
  private readonly clock = new DriverClock();
  private readonly entries = new EntryAssembler((entry) => this.read(entry));
  private readonly lines = new Unwrapper((line) => this.entries.push(plainLine(line)));

  constructor(private readonly finished: (log: SparkLog) => void) {}

  get builder(): LogBuilder {
    return this.reader.builder;
  }

  line(line: string): void {
    if (!line.includes("[Stage ")) {
      this.lines.push(line);
      return;
    }
    // The console's progress bar is drawn over and over, and what is logged next shares its line.
    const [, stage, done, running, tasks] = [...line.matchAll(PROGRESS_BAR)].at(-1)?.map(Number) ?? [];
    if (tasks !== undefined) {
      this.builder.log.driver.progressBar = `Its progress bar last showed stage ${stage} with ${done} of ${tasks} tasks done and ${running} running.`;
      this.isRecognised = true;
    }
    const rest = line.replace(PROGRESS_BAR, "");
    this.lines.push(rest.slice(rest.lastIndexOf("\r") + 1).trimStart());
  }

  finish(): void {
    this.lines.flush();
    this.entries.flush();
    const { log } = this.builder;
    const { warnings, errors, lastTrace } = log.driver;
    log.isScrap = !this.isRecognised && !(this.sawSparkLine && warnings > 0);
    if (!log.isScrap || this.sawSparkLine || errors.length > 0 || lastTrace)
      this.finished(this.reader.finish());
  }

  private read(entry: Entry): void {
    const { kind, prefix, text } = entry;
    if (kind !== "logged") {
      const isTrace =
        kind !== "printed" || text.split("\n").some(isExceptionLine) || /Job\s+aborted\s+due/.test(text);
      if (
        !isTrace ||
        (this.builder.log.hasBeginning && (isWorkersOwn(text) || text.includes(EXECUTORS_MAIN)))
      )
        return;
      this.isRecognised ||= entry.hadSparkFrame || SPARK_TRACE.test(text);
      this.reader.printed(entry);
      return;
    }
    const message = findMessage(text);
    if (!message || (message.kind === "version" && DAEMON.test(message.prefix))) {
      this.sawSparkLine ||= SPARK_LOGGER.test(text.slice(0, 300));
      this.reader.other(entry, this.clock.timeOfOther(prefix + text));
      return;
    }
    const { log } = this.builder;
    if (
      message.kind === "version" &&
      (log.stages.size > 0 || (log.hasBeginning && (log.stop || log.driver.errors.length > 0)))
    ) {
      this.finished(this.reader.finish());
      this.reader = new DriverReader();
    }
    this.isRecognised = true;
    this.reader.read(entry, message, this.clock.timeOfMessage(prefix + message.prefix));
  }
}
