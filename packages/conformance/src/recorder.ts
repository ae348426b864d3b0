import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { compileRecorder, javaFailure, jvmFlags, type SparkInstall } from "./spark-install.js";

/** Log4j 1 serves Spark 2.4, and Log4j 2 serves Spark 4. */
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

/** Sends one JVM the requests that recorder/Main.scala describes, and yields its reply to each. */
export async function* askRecorder<Reply>(
  spark: SparkInstall,
  requests: readonly object[],
  showLog: boolean,
): AsyncGenerator<Reply | { readonly error: string }> {
  const classes = compileRecorder(spark);
  const scratch = mkdtempSync(join(tmpdir(), "stagelab-recorder-"));
  writeLogSettings(scratch, showLog ? "info" : "off");
  const classPath = [scratch, classes, join(spark.jars, "*")].join(delimiter);
  const jvm = spawn(
    spark.java,
    [...jvmFlags(spark), `-Djava.io.tmpdir=${scratch}`, "-cp", classPath, "org.apache.spark.scheduler.Main"],
    { env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "127.0.0.1" } },
  );
  const complaints: string[] = [];
  const closed = new Promise((resolve) => jvm.on("close", resolve));
  jvm.on("error", (error) => complaints.push(error.message));
  jvm.stderr.on("data", (chunk) => (showLog ? process.stderr.write(chunk) : complaints.push(`${chunk}`)));
  // A JVM that stops reading is reported below, with its own account of why.
  jvm.stdin.on("error", () => {}).end(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  try {
    for await (const line of createInterface({ input: jvm.stdout })) yield JSON.parse(line);
    if ((await closed) !== 0) throw javaFailure(spark, complaints.join(""));
  } finally {
    jvm.kill();
    await closed;
    rmSync(scratch, { recursive: true, force: true });
  }
}
