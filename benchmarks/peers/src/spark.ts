import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "@stagelab/scheduler";
import type { Contender } from "./comparison.js";

export interface Spark {
  readonly version: string;
  readonly java: string;
  readonly jars: string;
  /** Holds the compiled driver, and Spark's scratch files. */
  readonly folder: string;
}

/** Spark 4, if it was asked for, and Spark 1.6's releases likewise. */
export interface Sparks {
  readonly current?: Spark | undefined;
  readonly old: readonly Spark[];
}

const isOld = (version: string): boolean => version.startsWith("1.6.");
const driverOf = (version: string): string => (isOld(version) ? "PendingLists" : "Timing");

const OPENED = ["lang", "lang.invoke", "nio", "util", "util.concurrent"].map((name) => `java.${name}`);
const JVM_FLAGS = [
  "-Xms4g",
  "-Xmx4g",
  "-XX:+UseParallelGC",
  // Java 8 has no modules to open.
  "-XX:+IgnoreUnrecognizedVMOptions",
  ...[...OPENED, "sun.nio.ch"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
];

/** Compiles the timing driver into `folder`, with the Scala compiler that is among Spark's jars. */
export function prepareSpark(jarsFolder: string, java: string, folder: string): Spark {
  const files = statSync(jarsFolder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(jarsFolder) : [];
  const version = files.map((file) => /^spark-core_[\d.]+-(.+)\.jar$/.exec(file)?.[1]).find(Boolean);
  if (!version) throw new InputError(`${jarsFolder}: no spark-core jar is there. Name Spark's jars folder`);
  if (!version.startsWith("4.") && !isOld(version))
    throw new InputError(`${jarsFolder}: the timings need Spark 4, not ${version}`);
  const jars = join(resolve(jarsFolder), "*");
  const source = createRequire(import.meta.url).resolve(`#spark/${driverOf(version)}.scala`);
  try {
    const scalac = ["-cp", jars, "scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-d", folder, source];
    execFileSync(java, scalac, { stdio: "pipe" });
  } catch (error) {
    const cause = (error as Error).message.replace(/^Command failed.*\n/, "");
    throw new InputError(
      `${java} cannot compile the driver. Spark 4 needs Java 17, and Spark 1.6 needs Java 8.\n${cause}`,
    );
  }
  const services = join(folder, "META-INF", "services");
  const scheduler = "org.apache.spark.scheduler";
  mkdirSync(services, { recursive: true });
  writeFileSync(join(services, `${scheduler}.ExternalClusterManager`), `${scheduler}.InstantManager\n`);
  return { version, java, jars, folder };
}

function startDriver({ java, jars, folder, version }: Spark, work: string): Contender["run"] {
  const flags = [...JVM_FLAGS, `-Djava.io.tmpdir=${folder}`, "-cp", `${folder}${delimiter}${jars}`];
  // It ends with its stdin, and so with this process.
  const jvm = spawn(java, [...flags, `org.apache.spark.scheduler.${driverOf(version)}`, work], {
    stdio: ["pipe", "pipe", "ignore"],
    env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" },
  });
  const lines = createInterface({ input: jvm.stdout })[Symbol.asyncIterator]();
  return async (size) => {
    jvm.stdin.write(`${size}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith("figure ")) return Number(line.value.slice("figure ".length));
      if (line.value.startsWith("error ")) throw new Error(line.value);
    }
    throw new Error("Spark's driver ended without an answer");
  };
}

/** One JVM does every run of `work`, so that it is as warm as the Node contenders. */
export function sparkContender(spark: Spark, work: string, versus: string): Contender {
  let run: Contender["run"] | undefined;
  return {
    name: `Spark ${spark.version}`,
    versus,
    run: (size) => {
      run ??= startDriver(spark, work);
      return run(size);
    },
  };
}
