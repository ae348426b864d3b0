import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { InputError } from "@stagelab/scheduler";
import { onExit } from "signal-exit";
import type { SparkInstall } from "./install.js";

const OPENED = ["sun.nio.ch", "java.nio", "java.lang", "java.lang.invoke", "java.util"];
const FLAGS = [
  "-Xmx2g",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  // A crash is named by where it was thrown.
  "-XX:-OmitStackTraceInFastThrow",
  // Java 8 has no modules to open.
  "-XX:+IgnoreUnrecognizedVMOptions",
  ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
];

/** For a short run, a quick start matters more than peak speed. */
export const QUICK_START = "-XX:TieredStopAtLevel=1";

/** No one method of the scheduler is hot, so inlining less halves the optimising compiler's work. */
export const LONG_RUN = ["-XX:FreqInlineSize=100", "-XX:InlineSmallCode=600"];

export const classPathOf = ({ overlay, jars }: SparkInstall, ...first: string[]): string =>
  [...first, ...(overlay ? [overlay] : []), join(jars, "*")].join(delimiter);

export interface Jvm {
  readonly process: ChildProcess;
  /** Resolves when it has ended, to the reason why it could not start if it did not. */
  readonly ended: Promise<string>;
}

/** Starts a JVM that does not outlive this process. Ctrl-C does not reach it, so that a search can still use it. */
export function startJvm({ java }: SparkInstall, args: readonly string[], stdio: StdioOptions): Jvm {
  const env = { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "127.0.0.1" };
  const jvm = spawn(java, [...FLAGS, ...args], { env, stdio, detached: true });
  const forget = onExit(() => void jvm.kill("SIGKILL"));
  const ended = new Promise<string>((resolve) => {
    jvm.on("error", (error) => resolve(error.message)).on("close", () => resolve(""));
  });
  return { process: jvm, ended: ended.finally(forget) };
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
