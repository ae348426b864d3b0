import { type Command, Option } from "commander";
import { names, wholeNumber } from "../flags.js";

export interface ExploreFlags {
  readonly variant?: string[];
  readonly against?: string;
  readonly runs?: number;
  readonly seed?: number;
  readonly jobs?: number;
  readonly exhaustive?: boolean;
  readonly faults?: number;
  readonly out: string;
  readonly json?: boolean;
}

const LAST_SEED = 2 ** 32 - 1;
const SEEDED = ["against", "runs", "seed", "jobs"];

export function defineExplore(program: Command): void {
  program
    .command("explore")
    .description("search for a schedule that breaks a variant, and shrink it")
    .option(
      "--variant <names>",
      "a variant or the path to a module; several with commas (default: patched)",
      names,
    )
    .option("--against <name>", "find a schedule on which the variant does worse than this one")
    .option(
      "--runs <count>",
      "schedules to play (default: until nothing new is found, at most 500000)",
      wholeNumber(1, LAST_SEED),
    )
    .option("--seed <seed>", "decides every schedule (default: 1)", wholeNumber(0, LAST_SEED))
    .option("--jobs <count>", "threads (default: one for each core)", wholeNumber(1, 256))
    .addOption(new Option("--exhaustive", "play every schedule of one small job").conflicts(SEEDED))
    .addOption(
      new Option("--faults <count>", "the most failures in an exhaustive schedule, up to 2 (default: 1)")
        .argParser(wholeNumber(0, 2))
        .conflicts(SEEDED)
        .implies({ exhaustive: true }),
    )
    .option("--out <folder>", "where to save each finding's scenario", "stagelab-findings")
    .option("--json", "print JSON")
    .action(async (flags: ExploreFlags) => (await import("./explore-action.js")).explore(flags));
}
