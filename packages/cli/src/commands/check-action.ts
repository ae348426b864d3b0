import { faults } from "@stagelab/faults";
import {
  CannotPlay,
  checkFaults,
  type FaultStatus,
  type RealSpark,
  type SparkSource,
} from "@stagelab/real-spark";
import { counted, InputError } from "@stagelab/scheduler";
import { explore } from "@stagelab/simulator";
import { checkFindingsFolder, describeSearch, saveAndShow } from "../findings.js";
import { interruptedStatus, stopOnInterrupt } from "../interrupt.js";
import { startProgress } from "../progress.js";
import { findBuild, namedBuild, replayFlagsOf, startSpark } from "../real-spark.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { CheckFlags } from "./check.js";
import { describeFaults } from "./check-text.js";

async function search(spark: RealSpark, { runs, seed }: CheckFlags, signal: AbortSignal) {
  const progress = startProgress();
  const onProgress = (done: number, total: number, findings: number): void =>
    progress.update(done, total, `searching: ${counted(findings, "finding")}`);
  const result = await spark
    .drive((subject) => explore(subject, { runs, seed, signal, onProgress }))
    .finally(progress.stop);
  return { ...result, stopped: signal.aborted };
}

async function checkAlone(source: SparkSource, flags: CheckFlags): Promise<void> {
  const install = await findBuild(source, flags.java);
  const replayFlags = replayFlagsOf(source, flags);
  const origin = "jars" in source ? `in ${install.jars}` : "from Maven";
  const showFaults = (sparkVersion: string, found: readonly FaultStatus[]): void => {
    if (!flags.json)
      print(describeFaults({ origin, sparkVersion, faults: found }, replayFlags, terminalWidth()));
  };
  const spark = await startSpark(install, { longRun: flags.runs !== undefined }).catch((error: unknown) => {
    if (!(error instanceof CannotPlay)) throw error;
    const untested = faults.map(({ id }) => ({ id, status: "untested", reason: error.message }) as const);
    showFaults(install.version, untested);
    if (flags.json) printJson({ sparkVersion: install.version, faults: untested, findings: [] });
    // A check that tested nothing must not pass for a clean one.
    throw error;
  });
  try {
    const progress = startProgress();
    const found = await checkFaults(spark, (done, total) =>
      progress.update(done, total, `Spark ${spark.version}`),
    ).finally(progress.stop);
    const signal = flags.runs === undefined ? undefined : stopOnInterrupt();
    showFaults(spark.version, found);
    const result = signal && (await search(spark, flags, signal));
    await saveAndShow(result?.findings ?? [], flags.out, (findings) => {
      if (flags.json) printJson({ sparkVersion: spark.version, faults: found, ...result, findings });
      else if (result) print(`\n${describeSearch(`Spark ${spark.version}`, result, findings, replayFlags)}`);
    });
    if (result?.findings.length || found.some(({ status }) => status === "present")) process.exitCode = 1;
    else if (signal?.aborted) process.exitCode = interruptedStatus(signal);
  } finally {
    await spark.close();
  }
}

export async function check(flags: CheckFlags): Promise<void> {
  const compares = flags.with !== undefined || flags.against !== undefined;
  if (!compares && flags.markdown) throw new InputError("--markdown needs --with or --against");
  if (!compares && flags.seed !== undefined && flags.runs === undefined)
    throw new InputError("--seed needs --runs");
  if (flags.source !== undefined && !flags.with) throw new InputError("--source needs --with");
  if (compares || flags.runs !== undefined) checkFindingsFolder(flags.out);
  const source = namedBuild(flags);
  await (compares ? (await import("./compare-action.js")).compare(source, flags) : checkAlone(source, flags));
}
