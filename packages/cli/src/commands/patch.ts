import type { Command } from "commander";
import { type BuildFlags, javaOption, sourceOption, sparkOption } from "../flags.js";

export function definePatch(program: Command): void {
  program
    .command("patch")
    .description("print a diff for Spark's tree that cures open faults, after trying it on that release")
    .argument("<fault...>", "ids of open faults (`stagelab check` shows those that a release has)")
    .addOption(sparkOption("the release"))
    .option("--jars <folder>", "your own build in place of --spark (default: $SPARK_HOME/jars)")
    .addOption(sourceOption())
    .addOption(javaOption())
    .action(async (ids: string[], flags: BuildFlags) =>
      (await import("./patch-action.js")).patch(ids, flags),
    );
}
