import type { Command } from "commander";
import { javaOption, sparkOption, wholeNumber } from "../flags.js";

export interface CheckFlags {
  readonly jars?: string;
  readonly spark?: string;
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
    .description("find which known faults a release of Spark, or your own build, has")
    .option("--jars <folder>", "Spark's jars, of 2.4 or later (default: $SPARK_HOME/jars)")
    .addOption(sparkOption("a release in place of --jars"))
    .option("--against <build>", "another build's jars, or a release; shows only what changed")
    .addOption(javaOption())
    .option("--runs <count>", "also search this many schedules on the real scheduler", wholeNumber(1, MOST))
    .option("--seed <seed>", "with --runs: the seed of the search (default: 1)", wholeNumber(0, MOST))
    .option("--out <folder>", "with --runs: where to save each finding's scenario", "stagelab-findings")
    .option("--json", "print JSON")
    .action(async (flags: CheckFlags) => (await import("./check-action.js")).check(flags));
}
