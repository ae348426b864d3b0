import { join } from "node:path";
import { faults } from "@stagelab/faults";
import {
  CannotPlay,
  checkFaults,
  folderOrRelease,
  type RealSpark,
  type SparkInstall,
  type SparkSource,
} from "@stagelab/real-spark";
import { counted, InputError } from "@stagelab/scheduler";
import { type Exploration, explore, type Subject } from "@stagelab/simulator";
import { checkFindingsFolder, describeSearch, saveAndShow } from "../findings.js";
import { interruptedStatus, stopOnInterrupt } from "../interrupt.js";
import { startProgress } from "../progress.js";
import { findBuild, flagsOf, sourceOf, startSpark } from "../real-spark.js";
import { print, printJson, terminalWidth } from "../terminal.js";
import type { CheckFlags } from "./check.js";
import { type CheckedBuild, changesBetween, describeChanges, describeFaults } from "./check-text.js";

interface Build extends CheckedBuild {
  /** Running, unless the recorder cannot drive this build. */
  readonly spark: RealSpark | CannotPlay;
}

function subjectOf(flags: CheckFlags): SparkSource {
  const source =
    sourceOf(flags) ?? (process.env.SPARK_HOME && { jars: join(process.env.SPARK_HOME, "jars") });
  if (source) return source;
  throw new InputError("name a release with --spark or Spark's jars folder with --jars, or set SPARK_HOME");
}

async function checkBuild(
  [source, install]: [SparkSource, SparkInstall],
  flags: CheckFlags,
  started: RealSpark[],
): Promise<Build> {
  const progress = startProgress();
  const named = {
    origin: "jars" in source ? `in ${install.jars}` : "from Maven",
    sparkVersion: install.version,
  };
  try {
    const spark = await startSpark(install, flags.runs !== undefined);
    started.push(spark);
    const statuses = await checkFaults(spark, (done, total) =>
      progress.update(done, total, `Spark ${spark.version}`),
    );
    return { ...named, sparkVersion: spark.version, faults: statuses, spark };
  } catch (error) {
    if (!(error instanceof CannotPlay)) throw error;
    return {
      ...named,
      faults: faults.map(({ id }) => ({ id, status: "untested", reason: error.message })),
      spark: error,
    };
  } finally {
    progress.stop();
  }
}

async function search(
  sparks: RealSpark[],
  { runs, seed }: CheckFlags,
  signal: AbortSignal,
): Promise<Exploration & { stopped: boolean }> {
  const [spark, other] = sparks as [RealSpark, RealSpark?];
  const progress = startProgress();
  const onProgress = (done: number, total: number, findings: number): void =>
    progress.update(done, total, `searching: ${counted(findings, "finding")}`);
  const searchOn = (subject: Subject, against?: Subject) =>
    explore(subject, { against, runs, seed, signal, onProgress });
  const result = await spark
    .drive((subject) => other?.drive((against) => searchOn(subject, against)) ?? searchOn(subject))
    .finally(progress.stop);
  return { ...result, stopped: signal.aborted };
}

const jsonOf = ({ sparkVersion, faults }: Build) => ({ sparkVersion, faults });

async function report(
  build: Build,
  other: Build | undefined,
  sparks: RealSpark[],
  flags: CheckFlags,
): Promise<void> {
  const javaFlag = flags.java === undefined ? [] : ["--java", flags.java];
  const replayFlags = [...flagsOf(subjectOf(flags)), ...javaFlag];
  const refusal = [build.spark, other?.spark].find((spark) => spark instanceof CannotPlay);
  const signal = flags.runs === undefined || refusal ? undefined : stopOnInterrupt();
  if (!flags.json) {
    print(
      other
        ? describeChanges(build, other, terminalWidth())
        : describeFaults(build, replayFlags, terminalWidth()),
    );
  }
  const result = signal && (await search(sparks, flags, signal));
  await saveAndShow(result?.findings ?? [], flags.out, (findings) => {
    if (flags.json) {
      const compared = other && { against: jsonOf(other), changed: changesBetween(build, other) };
      printJson({ ...jsonOf(build), ...compared, ...result, findings });
    } else if (result) {
      const subject = [build, other]
        .flatMap((each) => (each ? `Spark ${each.sparkVersion}` : []))
        .join(" against ");
      print(`\n${describeSearch(subject, result, findings, replayFlags)}`);
    }
  });
  // A check that tested nothing must not pass for a clean one.
  if (refusal) throw refusal;
  if (result?.findings.length || build.faults.some(({ status }) => status === "present"))
    process.exitCode = 1;
  else if (signal?.aborted) process.exitCode = interruptedStatus(signal);
}

export async function check(flags: CheckFlags): Promise<void> {
  if (flags.seed !== undefined && flags.runs === undefined) throw new InputError("--seed needs --runs");
  if (flags.runs !== undefined) checkFindingsFolder(flags.out);
  const find = async (source: SparkSource): Promise<[SparkSource, SparkInstall]> => [
    source,
    await findBuild(source, flags.java),
  ];
  const install = await find(subjectOf(flags));
  const otherInstall = flags.against === undefined ? undefined : await find(folderOrRelease(flags.against));
  const started: RealSpark[] = [];
  try {
    const build = await checkBuild(install, flags, started);
    await report(build, otherInstall && (await checkBuild(otherInstall, flags, started)), started, flags);
  } finally {
    await Promise.all(started.map((spark) => spark.close()));
  }
}
