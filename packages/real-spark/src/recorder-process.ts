import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { onExit } from "signal-exit";
import type { SparkInstall } from "./install.js";
import { type Jvm, javaFailure, startJvm } from "./java.js";

export interface Refusal {
  readonly error: string;
  /** The classes were compiled against other signatures than this build's. */
  readonly unlinked?: true;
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

/** One JVM, which answers the requests that recorder/Main.scala describes in the order of asking. */
export class RecorderProcess {
  private readonly jvm: Jvm;
  private readonly lines: AsyncIterator<string>;
  private readonly cleaned: Promise<unknown>;

  constructor(
    private readonly spark: SparkInstall,
    classes: string,
    showLog: boolean,
  ) {
    const scratch = mkdtempSync(join(tmpdir(), "stagelab-recorder-"));
    const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    writeLogSettings(scratch, showLog ? "info" : "off");
    const classPath = [scratch, classes, join(spark.jars, "*")].join(delimiter);
    this.jvm = startJvm(spark, [
      `-Djava.io.tmpdir=${scratch}`,
      "-cp",
      classPath,
      "org.apache.spark.scheduler.Main",
    ]);
    this.cleaned = this.jvm.ended.then(removeScratch).finally(onExit(removeScratch));
    if (showLog) this.jvm.process.stderr.pipe(process.stderr, { end: false });
    this.lines = createInterface({ input: this.jvm.process.stdout })[Symbol.asyncIterator]();
  }

  async ask<Reply>(request: object): Promise<Reply | Refusal> {
    this.jvm.process.stdin.write(`${JSON.stringify(request)}\n`);
    for (;;) {
      const { done, value } = await this.lines.next();
      if (done) throw javaFailure(this.spark, await this.jvm.ended);
      // The JVM itself writes some warnings on stdout.
      if (value.startsWith("{")) return JSON.parse(value);
    }
  }

  async close(): Promise<void> {
    this.jvm.process.kill("SIGKILL");
    await this.cleaned;
  }
}
