import { getSpark, RealSpark, type SparkInstall, type SparkSource } from "@stagelab/real-spark";
import { startProgress } from "./progress.js";
import { printError } from "./terminal.js";

/** The build that `--jars` or `--spark` names, if either does. */
export function sourceOf({ jars, spark }: { jars?: string; spark?: string }): SparkSource | undefined {
  if (spark !== undefined) return { spark };
  return jars === undefined ? undefined : { jars };
}

/** The flag that names this build again. */
export const flagsOf = (source: SparkSource): string[] =>
  "jars" in source ? ["--jars", source.jars] : ["--spark", source.spark];

/** Finds the build, and shows Maven's progress if it has to be downloaded. */
export function findBuild(source: SparkSource, java: string | undefined): Promise<SparkInstall> {
  const progress = startProgress(`Getting Spark ${flagsOf(source)[1]} with Maven: {value} files  {label}`);
  let files = 0;
  return getSpark(source, {
    java,
    onDownload: (file) => progress.update(file ? ++files : 0, files + 1, file),
    onInterrupt: () => printError("\nThe download was interrupted. Run the command again to go on with it."),
  }).finally(progress.stop);
}

/** Starts Spark, and tells a person at a terminal why the first time is slow. */
export function startSpark(install: SparkInstall, longRun = false): Promise<RealSpark> {
  const onCompile = (): void => {
    if (process.stderr.isTTY)
      printError(`Compiling the recorder for Spark ${install.version}. This is needed once.`);
  };
  return RealSpark.start(install, { longRun, onCompile });
}
