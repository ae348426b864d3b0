import { readFileSync, writeFileSync } from "node:fs";
import { isBefore } from "@stagelab/faults";
import { checkFaults, type FaultStatus, folderOrRelease, getSpark, RealSpark } from "@stagelab/real-spark";
import { Command } from "commander";
import { FAULT_TABLE_PAGE, withTable } from "./fault-table.js";
import { runProgram } from "./program.js";

async function writeTable(builds: string[], { java }: { java?: string }): Promise<void> {
  const installs = [];
  for (const build of builds) installs.push(await getSpark(folderOrRelease(build), { java }));
  const table = new Map<string, Map<string, FaultStatus["status"]>>();
  for (const install of installs.sort((a, b) => (isBefore(a.version, b.version) ? -1 : 1))) {
    const spark = await RealSpark.start(install);
    const found = await checkFaults(spark).finally(() => spark.close());
    table.set(spark.version, new Map(found.map(({ id, status }) => [id, status])));
    console.log(`${spark.version}: ${found.filter(({ status }) => status === "present").length} present`);
  }
  writeFileSync(FAULT_TABLE_PAGE, withTable(readFileSync(FAULT_TABLE_PAGE, "utf8"), table));
}

await runProgram(
  new Command("pnpm check:releases")
    .description("Check each of these releases, and write the table in docs/faults-by-release.md")
    .argument("<builds...>", "the number of each release, or the folder of its jars")
    .option("--java <path>", "the java program (default: that of JAVA_HOME, or else of PATH)")
    .action(writeTable),
);
