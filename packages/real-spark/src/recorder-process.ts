import { closeSync, openSync, read, readFileSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "@stagelab/scheduler";
import { SchedulerLoops } from "@stagelab/simulator";
import { CannotPlay, LostTrack, Unlinked } from "./compile.js";
import type { SparkInstall } from "./install.js";
import {
  classPathOf,
  firstComplaint,
  type Jvm,
  javaFailure,
  LONG_RUN,
  QUICK_START,
  startJvm,
} from "./java.js";
import { namedPipe } from "./named-pipe.js";
import { scratchFolder } from "./scratch.js";

export interface ProcessOptions {
  /** Shows Spark's log on stderr. */
  readonly showLog?: boolean | undefined;
  /** Gives up a quick start for the speed that thousands of scenarios need. */
  readonly longRun?: boolean | undefined;
  /** How long Spark may take over one event before it is taken to be in a loop. Default: 120. */
  readonly patienceSeconds?: number | undefined;
}

export function parseReply<Reply>(line: string): Reply {
  const reply = JSON.parse(line);
  if ("thrown" in reply) throw new LostTrack(reply.error, reply.thrown.error, reply.thrown.at);
  if ("error" in reply) throw new (reply.unlinked ? Unlinked : CannotPlay)(reply.error);
  return reply;
}

/** Log4j 1 serves Spark up to 3.2, and Log4j 2 the later ones. */
function writeLogSettings(folder: string, level: "info" | "off"): void {
  const pattern = "%p %c{1}: %m%n";
  writeFileSync(
    join(folder, "log4j.properties"),
    `log4j.rootLogger=${level},e
log4j.appender.e=org.apache.log4j.ConsoleAppender
log4j.appender.e.target=System.err
log4j.appender.e.layout=org.apache.log4j.PatternLayout
log4j.appender.e.layout.ConversionPattern=${pattern}`,
  );
  writeFileSync(
    join(folder, "log4j2.properties"),
    `rootLogger.level=${level}
rootLogger.appenderRef.e.ref=e
appender.e.type=Console
appender.e.name=e
appender.e.target=SYSTEM_ERR
appender.e.layout.type=PatternLayout
appender.e.layout.pattern=${pattern}`,
  );
}

const NEWLINE = 10;
/** Log4j 2 walks the stack for each new task set's logger, even when it is off. SLF4J 2.0.9 and later can bypass it. */
const NO_LOGGER = "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider";

/**
 * One JVM, which answers the requests that recorder/Main.scala describes. Asking blocks, because the simulator's
 * harness expects a scheduler to answer at once.
 */
export class RecorderProcess {
  /** Why the JVM has stopped, once a request has found that it has. */
  end: InputError | undefined = undefined;
  private readonly jvm: Jvm;
  private readonly requests: number;
  private readonly replies: number;
  private readonly errorFile: string;
  private readonly buffer = Buffer.alloc(2 ** 16);
  private unread = this.buffer.subarray(0, 0);
  private readonly removeScratch: () => void;
  private closed: Promise<void> | undefined = undefined;

  constructor(
    private readonly spark: SparkInstall,
    classes: string,
    { showLog, longRun, patienceSeconds = 120 }: ProcessOptions,
  ) {
    const { path: scratch, remove } = scratchFolder("recorder");
    this.removeScratch = remove;
    writeLogSettings(scratch, showLog ? "info" : "off");
    const [input, output] = [namedPipe(join(scratch, "requests")), namedPipe(join(scratch, "replies"))];
    this.errorFile = join(scratch, "errors");
    const errors = openSync(this.errorFile, "w");
    const classPath = classPathOf(spark, scratch, classes);
    const args = [
      `-Djava.io.tmpdir=${scratch}`,
      "-cp",
      classPath,
      "org.apache.spark.scheduler.Main",
      `${patienceSeconds}`,
    ];
    if (!showLog) args.unshift(NO_LOGGER);
    const stdio = [input.reader, output.writer, showLog ? ("inherit" as const) : errors];
    this.jvm = startJvm(spark, [...(longRun ? LONG_RUN : [QUICK_START]), ...args], stdio);
    for (const theirs of [input.reader, output.writer, errors]) closeSync(theirs);
    this.requests = input.writer;
    this.replies = output.reader;
  }

  /** Waits until Spark is up. */
  async greeting<Greeting>(): Promise<Greeting> {
    // The JVM may write warnings of its own first, or the reason why it cannot start.
    for (let text = ""; ; ) {
      const line = /^\{.*\n/m.exec(text)?.[0];
      if (line) return parseReply(line);
      const { bytesRead } = await promisify(read)(this.replies, this.buffer, 0, this.buffer.length, null);
      if (bytesRead === 0) throw javaFailure(this.spark, (await this.jvm.ended) || this.errors() + text);
      text += this.buffer.toString("utf8", 0, bytesRead);
    }
  }

  ask<Reply>(request: object): Reply {
    this.send(JSON.stringify(request));
    return parseReply(this.receive());
  }

  /** If the JVM has stopped, `receive` says so. */
  send(request: string): void {
    try {
      writeFileSync(this.requests, `${request}\n`);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
    }
  }

  /** Waits for the reply to the oldest request that has had none. */
  receive(): string {
    for (const earlier: Buffer[] = []; ; ) {
      const end = this.unread.indexOf(NEWLINE);
      if (end >= 0) {
        const last = this.unread.subarray(0, end);
        this.unread = this.unread.subarray(end + 1);
        return (earlier.length > 0 ? Buffer.concat([...earlier, last]) : last).toString();
      }
      if (this.unread.length > 0) earlier.push(Buffer.from(this.unread));
      this.unread = this.buffer.subarray(0, readSync(this.replies, this.buffer));
      if (this.unread.length === 0) throw this.stopped();
    }
  }

  close(): Promise<void> {
    this.jvm.process.kill("SIGKILL");
    this.closed ??= this.jvm.ended.then(() => {
      closeSync(this.requests);
      closeSync(this.replies);
      this.removeScratch();
    });
    return this.closed;
  }

  private errors(): string {
    return readFileSync(this.errorFile, "utf8");
  }

  private stopped(): InputError {
    const complaint = firstComplaint(this.errors());
    const Failure = /did not return|OutOfMemoryError/.test(complaint) ? SchedulerLoops : InputError;
    this.end ??= new Failure(`the JVM of Spark ${this.spark.version} has stopped (${complaint})`);
    return this.end;
  }
}
