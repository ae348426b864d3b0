import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeMachine, renderTables, type Table, thisMachine } from "@stagelab/benchmarks";
import { fetchSpark } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { Command, Option } from "commander";
import { comparisons } from "./comparisons.js";
import { OLD_RELEASES } from "./pending-lists.js";
import { type ComparisonResult, runComparison } from "./run-comparison.js";
import { prepareSpark, type Spark } from "./spark.js";
import { standingsTable, summaryTable } from "./standings.js";

interface Flags {
  readonly only?: string;
  readonly sparkJars?: string;
  readonly spark?: string;
  readonly java: string;
  readonly java8?: string;
  readonly quick?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

const NAMES = comparisons().map(({ name }) => name);

function chosenNames({ only, java8 }: Flags): string[] {
  const usual = java8 ? NAMES : NAMES.filter((name) => !name.startsWith("pending-lists"));
  const names = only?.split(",").map((name) => name.trim()) ?? usual;
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown === undefined) return names;
  throw new InputError(`unknown comparison "${unknown}". Choose from: ${NAMES.join(", ")}`);
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`${text}…\n`);
}

function sparkFrom(jars: string, java: string): Spark {
  const folder = mkdtempSync(join(tmpdir(), "stagelab-spark-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  process.on("SIGINT", () => process.exit(130));
  showProgress("Compiling the driver for Spark");
  return prepareSpark(jars, java, folder);
}

async function compare(flags: Flags): Promise<void> {
  const { java, java8, quick = false, json, markdown } = flags;
  const names = chosenNames(flags);
  const jars = flags.spark === undefined ? flags.sparkJars : await fetchSpark(flags.spark);
  const spark = jars === undefined ? undefined : sparkFrom(jars, java);
  const old: Spark[] = [];
  if (java8) for (const release of OLD_RELEASES) old.push(sparkFrom(await fetchSpark(release), java8));
  const sparks = { current: spark, old };
  const machine = thisMachine();
  const heading = [
    describeMachine(machine),
    ...(spark ? [] : ["Spark 4 is left out: --spark or --spark-jars adds it."]),
    ...(quick ? ["With --quick, start-up and cold code decide the figures. Do not quote them."] : []),
  ].join("\n");
  const show = (text: string, tables: readonly Table[]): void => {
    if (!json) console.log(`${renderTables(text, tables, markdown)}\n`);
  };
  show(heading, []);
  const results: ComparisonResult[] = [];
  for (const comparison of comparisons(sparks).filter(({ name }) => names.includes(name))) {
    showProgress(`Measuring ${comparison.name}`);
    const result = await runComparison(comparison, { quick, sparks });
    results.push(result);
    show("", [standingsTable(result)]);
  }
  if (results.length > 1) show("", [summaryTable(results)]);
  if (json) console.log(JSON.stringify({ machine, comparisons: results }));
  if (results.some(({ contenders }) => contenders.some(({ outcome }) => outcome === "failed")))
    process.exitCode = 1;
}

const { JAVA_HOME } = process.env;
const program = new Command("pnpm bench:peers")
  .description("measure stagelab and its peers in one run")
  .option("--only <names>", `comparisons to run, with commas: ${NAMES.join(", ")}`)
  .option("--spark-jars <folder>", "the jars of Spark 4, to measure it too")
  .addOption(
    new Option("--spark <version>", "the same, with a release that your Maven downloads").conflicts(
      "sparkJars",
    ),
  )
  .option("--java8 <command>", "Java 8, to measure the pending lists of Spark 1.6.0 and 1.6.1, from Maven")
  .option(
    "--java <command>",
    "Java 17 or later, for Spark",
    JAVA_HOME ? join(JAVA_HOME, "bin", "java") : "java",
  )
  .option("--quick", "use small sizes, to check that everything runs")
  .option("--json", "print JSON")
  .addOption(new Option("--markdown", "print the tables as Markdown").conflicts("json"))
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

try {
  await compare(program.parse().opts<Flags>());
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  program.error(`error: ${error.message}`);
}
