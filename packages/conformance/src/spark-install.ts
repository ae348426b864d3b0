import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { inPackage } from "./package-root.js";

/** A Spark distribution's jars, and the Java that runs them. */
export interface SparkInstall {
  readonly jars: string;
  readonly java: string;
  readonly version: string;
}

/** Runs are short, so a quick start matters more than peak speed. */
const JVM_FLAGS = ["-Xmx2g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
const OPENS = ["sun.nio.ch", "java.nio"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);

const isSpark4 = ({ version }: SparkInstall): boolean => version.startsWith("4.");

export function findSpark(jars: string, java: string): SparkInstall {
  if (!existsSync(join(jars, "/"))) throw new InputError(`${jars}: no such folder`);
  const version = readdirSync(jars)
    .map((file) => /^spark-core_[\d.]+-(\d+\.\d+\.\d+)[\w.-]*\.jar$/.exec(file)?.[1])
    .find((found) => found !== undefined);
  if (!version)
    throw new InputError(`${jars}: no spark-core jar here; name a Spark distribution's jars folder`);
  if (!/^(2\.4|4)\./.test(version)) {
    throw new InputError(`${jars}: this is Spark ${version}, and the recorder supports 2.4.x and 4.x`);
  }
  return { jars: resolve(jars), java, version };
}

export const jvmFlags = (spark: SparkInstall): string[] => [...JVM_FLAGS, ...(isSpark4(spark) ? OPENS : [])];

export function javaFailure(spark: SparkInstall, detail: string): InputError {
  const needed = isSpark4(spark) ? "17 or later" : "8";
  return new InputError(
    `${spark.java} could not run the recorder (Spark ${spark.version} needs Java ${needed}; see --java):\n${detail.trim()}`,
  );
}

/** Compiles the recorder with the Scala compiler that ships with Spark. Returns the cached folder of classes. */
export function compileRecorder(spark: SparkInstall): string {
  const otherShim = isSpark4(spark) ? "Shim2.scala" : "Shim4.scala";
  const sources = readdirSync(inPackage("recorder"))
    .filter((file) => file.endsWith(".scala") && file !== otherShim)
    .map((file) => inPackage("recorder", file));
  const hash = createHash("sha256").update(spark.jars);
  for (const source of sources) hash.update(readFileSync(source));
  const classes = inPackage(
    "node_modules/.cache/recorder",
    `${spark.version}-${hash.digest("hex").slice(0, 12)}`,
  );

  // Written last, so it also marks a finished build.
  const service = join(classes, "META-INF/services/org.apache.spark.scheduler.ExternalClusterManager");
  if (existsSync(service)) return classes;
  mkdirSync(dirname(service), { recursive: true });
  const scalac = [
    "-cp",
    join(spark.jars, "*"),
    "scala.tools.nsc.Main",
    "-usejavacp",
    "-nowarn",
    "-d",
    classes,
  ];
  const { status, error, stdout, stderr } = spawnSync(spark.java, [...JVM_FLAGS, ...scalac, ...sources]);
  if (status !== 0) throw javaFailure(spark, error?.message ?? `${stdout}${stderr}`);
  writeFileSync(service, "org.apache.spark.scheduler.ScriptedClusterManager\n");
  return classes;
}
