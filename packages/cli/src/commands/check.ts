import type { Command } from "commander";
import { javaOption, wholeNumber } from "../flags.js";

export interface CheckFlags {
  readonly jars?: string;
  readonly against?: string;
  readonly java?: string;
  readonly runs?: number;
  readonly seed?: number;
  readonly out: string;
  readonly json?: boolean;
}

const MOST = 2 ** 31 - 1;

export function defineCheck(program: Command): void {
  program
    .command("check")
    .description("find which known faults your own Spark jars have")
    .option("--jars <folder>", "Spark's jars, of 2.4 or later (default: $SPARK_HOME/jars)")
    .option(
      "--against <folder>",
      "another build's jars, such as those before a patch; shows only what changed",
    )
    .addOption(javaOption())
    .option("--runs <count>", "also search this many schedules on the real scheduler", wholeNumber(1, MOST))
    .option("--seed <seed>", "with --runs: the seed of the search (default: 1)", wholeNumber(0, MOST))
    .option("--out <folder>", "with --runs: where to save each finding's scenario", "stagelab-findings")
    .option("--json", "print JSON")
    .action(async (flags: CheckFlags) => (await import("./check-action.js")).check(flags));
}
