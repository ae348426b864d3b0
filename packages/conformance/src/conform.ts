import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import {
  getSpark,
  RealSpark,
  type Recording,
  type SparkSource,
  TRACE_FEATURES,
  type TraceFeature,
} from "@stagelab/real-spark";
import { InputError } from "@stagelab/scheduler";
import { playScenario, refusedFeatures } from "@stagelab/simulator";
import { loadVariant, variants } from "@stagelab/variants";
import { Command, InvalidArgumentError, Option } from "commander";
import { compare, type Difference } from "./compare.js";
import { printable, runProgram } from "./program.js";
import {
  alreadyRecorded,
  generateOnSpark,
  playOnSpark,
  readInputs,
  type Start,
  type Unplayed,
} from "./sources.js";
import { saveRecording } from "./store.js";

interface Options {
  readonly jars?: string;
  readonly spark?: string;
  readonly java?: string;
  readonly variant?: string;
  readonly random?: [number, number];
  readonly wide?: true;
  readonly draw?: TraceFeature[];
  readonly faults?: [number, number];
  readonly save?: true;
  readonly out?: string;
  readonly live?: true;
  readonly sparkLog?: true;
  readonly quiet?: true;
}

const print = (line: string): void => console.log(printable(line));
const show = (value: unknown): string => JSON.stringify(value) ?? "none";
const describe = ({ at, field, spark, model }: Difference): string =>
  `${at}, ${field}: Spark ${show(spark)}, model ${show(model)}`;

const range =
  (limit: number) =>
  (text: string): [number, number] => {
    const [, first, last = first] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(text) ?? [];
    const span = Number(last) - Number(first);
    if (span >= 0 && span < limit) return [Number(first), Number(last)];
    throw new InvalidArgumentError(
      `Give a number, or a rising range such as 1-50 of at most ${limit} numbers.`,
    );
  };

function features(text: string): TraceFeature[] {
  if (text === "none") return [];
  return text.split(",").map((name) => {
    const feature = TRACE_FEATURES.find((known) => known === name.trim());
    if (feature) return feature;
    throw new InvalidArgumentError(`Give none, or some of ${TRACE_FEATURES.join(",")}.`);
  });
}

function recordings(inputs: string[], options: Options): AsyncIterable<Recording | Unplayed> | Recording[] {
  const jars = options.spark ? { spark: options.spark } : options.jars && { jars: options.jars };
  const { java, random: seeds, wide, draw = TRACE_FEATURES, faults = [1, 3], live, sparkLog } = options;
  if (inputs.length > 0 === (seeds !== undefined)) throw new InputError("give either scenarios or --random");
  if (!seeds && (wide || options.faults)) throw new InputError("--wide and --faults need --random");
  if (!jars && (live || sparkLog)) throw new InputError("--live and --spark-log need --jars or --spark");
  const spark =
    (source: SparkSource): Start =>
    async () =>
      RealSpark.start(await getSpark(source, { java }), { showLog: sparkLog });
  if (seeds) {
    if (!jars) throw new InputError("--random needs --jars or --spark");
    const generator = wide ? "wide" : "basic";
    return generateOnSpark(spark(jars), seeds, { generator, faults, features: draw });
  }
  const traces = readInputs(inputs);
  if (!jars) return alreadyRecorded(traces);
  const scenarios = traces.map(({ scenario }) => scenario);
  return playOnSpark(spark(jars), scenarios, live);
}

async function judge({ scenario, result }: Recording, options: Options) {
  const played = `${scenario.name}: Spark ${result.spark} ${result.outcome.kind}${result.mixed ? " on mixed outputs" : ""}`;
  const name = options.variant ?? `spark-${result.spark}`;
  const variant = options.variant || name in variants ? await loadVariant(name) : undefined;
  const [unmodelled] = variant ? refusedFeatures(scenario, variant) : [];
  if (!variant || unmodelled) {
    if (!options.quiet)
      print(`${played}; ${variant ? `${name} does not model ${unmodelled}` : "it has no model"}`);
    return "not compared";
  }
  const comparison = compare(result, playScenario(scenario, variant));
  if (comparison.kind === "agrees" && comparison.details.length === 0 && options.quiet)
    return comparison.kind;
  const verdict = comparison.kind === "undecided" ? "is undecided" : comparison.kind;
  print(`${played}; ${name} ${verdict}`);
  if (comparison.kind !== "agrees") print(`  ${describe(comparison.difference)}`);
  if (comparison.kind === "undecided")
    print("  Hash-table order chose these tasks, or the locality levels that they wait at.");
  for (const detail of comparison.details.slice(0, 3)) print(`  detail at ${describe(detail)}`);
  return comparison.kind;
}

async function conform(inputs: string[], options: Options): Promise<void> {
  const source = recordings(inputs, options);
  const counts = { agrees: 0, differs: 0, undecided: 0, "not played": 0, "not compared": 0 };
  let unsaved = false;
  if (options.variant) await loadVariant(options.variant);
  if (options.out) checkNewFile(options.out);
  for await (const recording of source) {
    if ("error" in recording) {
      counts["not played"]++;
      print(`${recording.name}: not played: ${recording.error}`);
      continue;
    }
    if (options.out) appendFileSync(options.out, `${JSON.stringify(recording)}\n`);
    counts[await judge(recording, options)]++;
    const refusal = options.save && saveRecording(recording);
    if (refusal) print(`${recording.scenario.name}: not saved: ${refusal}`);
    unsaved ||= Boolean(refusal);
  }
  print(
    Object.entries(counts)
      .map(([kind, count]) => `${kind}: ${count}`)
      .join(", "),
  );
  if (unsaved || counts.differs + counts.undecided + counts["not played"] > 0) process.exitCode = 1;
}

/** Nothing is written over an existing file, which may hold the only copy of a long recording. */
function checkNewFile(path: string): void {
  try {
    writeFileSync(path, "", { flag: "wx" });
    rmSync(path);
  } catch (error) {
    throw new InputError(`--out: ${(error as Error).message}`);
  }
}

const program = new Command("pnpm conform")
  .description("Play scenarios on a real Spark, and report whether the model of that release agrees")
  .argument("[scenarios...]", "built-in names, scenario files, or .jsonl(.gz) files of traces")
  .option("--jars <folder>", "the jars of Spark 2.4 or later; without it, traces are compared as recorded")
  .addOption(
    new Option("--spark <version>", "a release in place of --jars, which your Maven downloads").conflicts(
      "jars",
    ),
  )
  .option("--java <path>", "the java program (default: that of JAVA_HOME, or else of PATH)")
  .option("--variant <name>", "the variant to compare, by name or path (default: the model of that release)")
  .option("--random <seeds>", "make up a trace on Spark for each seed, such as 1-500", range(1_000_000))
  .option("--wide", "with --random: draw on the whole scenario format")
  .addOption(
    new Option("--draw <features>", `as --wide, with none or only some of ${TRACE_FEATURES.join(", ")}`)
      .argParser(features)
      .implies({ wide: true }),
  )
  .option("--faults <range>", "with --random: failures a trace (default: 1-3)", range(1000))
  .option("--out <file>", "write what Spark did to a new .jsonl file")
  .addOption(
    new Option("--save", "add what Spark did to the recordings that the tests replay").conflicts("live"),
  )
  .addOption(new Option("--live", "leave Spark's own threads and timer in place").conflicts("random"))
  .option("--spark-log", "show Spark's log on stderr")
  .option("--quiet", "leave out the scenarios that agree in every field")
  .action(conform);

await runProgram(program);
