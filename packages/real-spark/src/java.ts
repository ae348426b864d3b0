import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { InputError } from "@stagelab/scheduler";
import { onExit } from "signal-exit";
import type { SparkInstall } from "./install.js";

const OPENED = ["sun.nio.ch", "java.nio", "java.lang", "java.lang.invoke", "java.util"];
const FLAGS = [
  "-Xmx2g",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  // Runs are short, so a quick start matters more than peak speed.
  "-XX:TieredStopAtLevel=1",
  // Java 8 has no modules to open.
  "-XX:+IgnoreUnrecognizedVMOptions",
  ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
];
const KEPT_ERROR_CHARACTERS = 2 ** 16;

export interface Jvm {
  readonly process: ChildProcessWithoutNullStreams;
  /** Resolves, once it has ended, to the start of what it wrote on stderr. */
  readonly ended: Promise<string>;
}

/** Starts a JVM that does not outlive this process. */
export function startJvm({ java }: SparkInstall, args: readonly string[]): Jvm {
  const env = { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "127.0.0.1" };
  const jvm = spawn(java, [...FLAGS, ...args], { env });
  const forget = onExit(() => void jvm.kill("SIGKILL"));
  let errors = "";
  jvm.on("error", (error) => {
    errors = error.message;
  });
  jvm.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (errors.length < KEPT_ERROR_CHARACTERS) errors += text;
  });
  // A JVM that stops reading is reported when it ends, with its own account of why.
  jvm.stdin.on("error", () => {});
  const ended = new Promise<string>((resolve) => jvm.on("close", () => resolve(errors))).finally(forget);
  return { process: jvm, ended };
}

function javaFor(version: string): string {
  if (version.startsWith("2.")) return "8";
  if (/^3\.[0-2]\./.test(version)) return "8 or 11";
  return version.startsWith("3.") ? "8, 11 or 17" : "17 or 21";
}

/** The first line of what a JVM wrote that is not a notice or a warning. */
export function firstComplaint(output: string): string {
  const lines = output.split(/\r?\n/).map((line) => line.trim());
  return lines.find((line) => /^(?!picked up|warn|slf4j|log4j)./i.test(line)) ?? "it ended with no message";
}

export function javaFailure({ java, version }: SparkInstall, output: string): InputError {
  const cause = /^spawn .* ENOENT$/.test(output)
    ? `there is no program ${java}`
    : `${java} could not run Spark (${firstComplaint(output).slice(0, 300)})`;
  return new InputError(
    `${cause}. Spark ${version} needs Java ${javaFor(version)}: install it, and name it with --java or JAVA_HOME`,
  );
}
