import { checkFaults, type FaultStatus, folderOrRelease, getSpark, RealSpark } from "@stagelab/real-spark";
import { Command } from "commander";
import { readFaultTable, writeFaultTable } from "./fault-table.js";
import { runProgram } from "./program.js";

async function checkReleases(builds: string[], { java }: { java?: string }): Promise<void> {
  const table = { ...readFaultTable() };
  for (const build of builds.length > 0 ? builds : Object.keys(table)) {
    const spark = await RealSpark.start(await getSpark(folderOrRelease(build), { java }));
    const found = await checkFaults(spark).finally(() => spark.close());
    const ids = (wanted: FaultStatus["status"]): string[] =>
      found.filter(({ status }) => status === wanted).map(({ id }) => id);
    table[spark.version] = { present: ids("present"), untested: ids("untested") };
    writeFaultTable(table);
    console.log(`${spark.version}: ${ids("present").length} present`);
  }
}

await runProgram(
  new Command("pnpm check:releases")
    .description("Check each of these releases, and put it in the tables of docs/faults-by-release.md")
    .argument(
      "[builds...]",
      "the number of each release, or the folder of its jars (default: all in the tables)",
    )
    .option("--java <path>", "the java program (default: that of JAVA_HOME, or else of PATH)")
    .action(checkReleases),
);
