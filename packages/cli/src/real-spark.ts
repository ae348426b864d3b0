import { join } from "node:path";
import {
  type Changes,
  getSpark,
  layOver,
  type MavenOptions,
  RealSpark,
  type RealSparkOptions,
  readChanges,
  type SparkInstall,
  type SparkSource,
} from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import type { BuildFlags } from "./flags.js";
import { startProgress } from "./progress.js";
import { printError } from "./terminal.js";

/** The build that `--spark` or `--jars` names, or else that of `SPARK_HOME`. */
export function namedBuild({ jars, spark }: BuildFlags): SparkSource {
  if (spark !== undefined) return { spark };
  if (jars !== undefined) return { jars };
  if (process.env.SPARK_HOME) return { jars: join(process.env.SPARK_HOME, "jars") };
  throw new InputError("name a release with --spark or Spark's jars folder with --jars, or set SPARK_HOME");
}

/** The flags that name this build again. */
export const replayFlagsOf = (build: SparkSource, flags: BuildFlags): string[] => [
  ...("jars" in build ? ["--jars", build.jars] : ["--spark", build.spark]),
  ...(flags.with ?? []).flatMap((path) => ["--with", path]),
  ...(flags.source === undefined ? [] : ["--source", flags.source]),
  ...(flags.java === undefined ? [] : ["--java", flags.java]),
];

/** Shows Maven's progress, if `get` has to download anything. */
export function showingMaven<Result>(
  what: string,
  get: (options: MavenOptions) => Promise<Result>,
): Promise<Result> {
  const progress = startProgress(`Getting ${what} with Maven: {value} files  {label}`);
  let files = 0;
  return get({
    onDownload: (file) => progress.update(file ? ++files : 0, files + 1, file),
    onInterrupt: () => printError("\nThe download was interrupted. Run the command again to go on with it."),
  }).finally(progress.stop);
}

export const findBuild = (source: SparkSource, java: string | undefined): Promise<SparkInstall> =>
  showingMaven(`Spark ${Object.values(source)[0]}`, (maven) => getSpark(source, { ...maven, java }));

/** What `--with` names, if it is given. */
export const findChanges = async (
  install: SparkInstall,
  { with: paths, source }: BuildFlags,
): Promise<Changes | undefined> =>
  paths && showingMaven("Spark's source", (maven) => readChanges(paths, install, { ...maven, source }));

export const applyChanges = async (
  install: SparkInstall,
  changes: Changes | undefined,
): Promise<SparkInstall> => (changes ? layOver(install, changes) : install);

/** Starts Spark, and tells a person at a terminal why the first time is slow. */
export function startSpark(install: SparkInstall, options: RealSparkOptions = {}): Promise<RealSpark> {
  const onCompile = (): void => {
    if (process.stderr.isTTY)
      printError(`Compiling the recorder for Spark ${install.version}. This is needed once.`);
  };
  return RealSpark.start(install, { ...options, onCompile });
}
