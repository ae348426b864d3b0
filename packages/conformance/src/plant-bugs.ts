import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { getSources, getSpark, layOver, RealSpark, type SparkInstall } from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { builtInScenarios, explore, playScenario, readScenario, refusedFeatures } from "@stagelab/simulator";
import { Command } from "commander";
import { type Site, sitesIn, withBug, withProbes } from "./mutations.js";
import { inPackage } from "./package-root.js";
import { runProgram } from "./program.js";

interface Options {
  readonly spark: string;
  readonly source?: string;
  readonly count: string;
  readonly seed: string;
  readonly out: string;
}

const FILES = ["DAGScheduler", "TaskSchedulerImpl", "TaskSetManager"].map(
  (name) => `core/src/main/scala/org/apache/spark/scheduler/${name}.scala`,
);
const REACHING_RUNS = 5000;

const probe = (log: string): string => `package org.apache.spark.scheduler
object Probe {
  private val seen = new java.util.BitSet
  private val log = new java.io.PrintStream(${JSON.stringify(log)})
  def reach(site: Int): Unit = if (!seen.get(site)) { seen.set(site); log.println(site) }
}`;

/** The sites that the built-in scenarios or a search reach, found by running Spark with a probe at each. */
async function reached(
  install: SparkInstall,
  texts: ReadonlyMap<string, string>,
  sites: Site[],
  out: string,
): Promise<Site[]> {
  const log = resolve(out, "reached.txt");
  const sources = new Map([["Probe.scala", probe(log)]]);
  for (const [path, text] of texts)
    sources.set(
      path,
      withProbes(
        text,
        sites.filter((site) => site.path === path),
        (site) => sites.indexOf(site),
      ),
    );
  const spark = await RealSpark.start(await layOver(install, { sources }));
  await spark
    .drive((subject) => {
      for (const scenario of builtInScenarios().map((name) => readScenario(name)))
        if (refusedFeatures(scenario, subject).length === 0)
          playScenario(scenario, subject, { outputs: false });
      return explore(subject, { runs: REACHING_RUNS });
    })
    .finally(() => spark.close());
  const numbers = new Set(readFileSync(log, "utf8").trim().split("\n").map(Number));
  return sites.filter((_, number) => numbers.has(number));
}

/** Runs the command as a user would. Returns undefined if the bug does not compile. */
async function judge(file: string, folder: string, { spark }: Options): Promise<string | undefined> {
  const command = [
    inPackage("../cli/bin/stagelab.js"),
    "check",
    "--spark",
    spark,
    "--with",
    file,
    "--out",
    folder,
    "--json",
  ];
  const [status, stdout, stderr] = await new Promise<[unknown, string, string]>((done) => {
    execFile(process.execPath, command, (error, ...output) => done([error ? error.code : 0, ...output]));
  });
  if (stderr.includes("does not compile against Spark")) return undefined;
  if (stdout === "") return `failed (${stderr.trim()})`;
  const {
    regressions,
    runs,
    differing,
  }: { regressions: { kind: string }[]; runs: number; differing: number } = JSON.parse(stdout);
  if (status === 0) return `survived (the builds differed in ${differing} runs)`;
  return `caught (${regressions.map(({ kind }) => kind).join(", ")}, after ${runs} schedules)`;
}

async function plantBugs(options: Options): Promise<void> {
  const { spark, source, seed, out } = options;
  const count = Number(options.count);
  if (!Number.isInteger(count) || count < 1)
    throw new InputError("--count must be a whole number of 1 or more");
  const install = await getSpark({ spark });
  const tree = await getSources(install, { source });
  const texts = new Map(FILES.map((path) => [path, tree.read(path) ?? ""]));
  const all = [...texts].flatMap(([path, text]) => sitesIn(path, text));
  mkdirSync(out, { recursive: true });
  const sites = await reached(install, texts, all, out);
  console.log(`The runs reach ${sites.length} of ${all.length} sites in ${tree.name}.`);

  const rankOf = (site: Site): string =>
    createHash("sha256").update(`${seed} ${site.path} ${site.start}`).digest("hex");
  const verdicts: string[] = [];
  for (const site of sites.toSorted((a, b) => rankOf(a).localeCompare(rankOf(b)))) {
    if (verdicts.length === count) break;
    const name = `${basename(site.path, ".scala")}-${site.line}-${site.kind}`;
    const file = join(out, name, basename(site.path));
    mkdirSync(join(out, name), { recursive: true });
    writeFileSync(file, withBug(texts.get(site.path) as string, site));
    const started = performance.now();
    const verdict = await judge(file, join(out, name), options);
    if (verdict === undefined) continue;
    verdicts.push(verdict);
    console.log(
      `${name} in ${site.method}: ${verdict}, ${Math.round((performance.now() - started) / 1000)} s`,
    );
  }
  const caught = verdicts.filter((verdict) => verdict.startsWith("caught")).length;
  console.log(`Caught ${caught} of ${verdicts.length}. Each changed file is in ${out}.`);
}

await runProgram(
  new Command("pnpm plant:bugs")
    .description(
      "Plant bugs in Spark's scheduler one at a time, and see which of them `check --with` catches",
    )
    .requiredOption("--spark <version>", "the release")
    .option("--source <folder>", "its checkout (default: its sources jar, from Maven)")
    .option("--count <bugs>", "how many to plant", "40")
    .option("--seed <seed>", "chooses the bugs", "1")
    .option("--out <folder>", "where the changed files and the findings go", "stagelab-findings/planted")
    .action(plantBugs),
);
