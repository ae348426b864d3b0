import { type Command, Option } from "commander";
import { type BuildFlags, javaOption, sourceOption, sparkOption, wholeNumber, withOption } from "../flags.js";

export interface CheckFlags extends BuildFlags {
  readonly against?: string;
  readonly runs?: number;
  readonly seed?: number;
  readonly out: string;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

const MOST = 2 ** 31 - 1;

export function defineCheck(program: Command): void {
  program
    .command("check")
    .description("find which known faults a build of Spark has, or judge a patch")
    .option("--jars <folder>", "Spark's jars, of 2.4 or later (default: $SPARK_HOME/jars)")
    .addOption(sparkOption("a release in place of --jars"))
    .addOption(withOption("compare the build with and without this change"))
    .addOption(sourceOption())
    .option("--against <build>", "compare with another build's jars, or with a release")
    .addOption(javaOption())
    .option(
      "--runs <count>",
      "search this many schedules (default: none, or up to 6,000 in a comparison)",
      wholeNumber(1, MOST),
    )
    .option("--seed <seed>", "the seed of the search (default: 1)", wholeNumber(0, MOST))
    .option("--out <folder>", "where to save each finding's scenario", "stagelab-findings")
    .option("--json", "print JSON")
    .addOption(new Option("--markdown", "print a comparison's verdict for a pull request").conflicts("json"))
    .action(async (flags: CheckFlags) => (await import("./check-action.js")).check(flags));
}
