import { RealSpark, type SparkInstall } from "@stagelab/real-spark";
import { printError } from "./terminal.js";

/** Starts Spark, and tells a person at a terminal why the first time is slow. */
export function startSpark(install: SparkInstall, longRun = false): Promise<RealSpark> {
  const onCompile = (): void => {
    if (process.stderr.isTTY)
      printError(`Compiling the recorder for Spark ${install.version}. This is needed once.`);
  };
  return RealSpark.start(install, { longRun, onCompile });
}
