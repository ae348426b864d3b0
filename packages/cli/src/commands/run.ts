import { type Command, Option } from "commander";
import { type BuildFlags, javaOption, names, sourceOption, sparkOption, withOption } from "../flags.js";

export interface RunFlags extends BuildFlags {
  readonly variant?: string[];
  readonly check?: boolean;
  readonly json?: boolean;
  readonly log?: boolean;
  readonly html?: string;
}

export function defineRun(program: Command): void {
  program
    .command("run")
    .description("play scenarios on variants side by side, and explain any hang or wrong result")
    .argument("<scenario...>", "scenario files, or names of built-in ones (`stagelab list` shows them)")
    .option(
      "--variant <names>",
      "variants or paths to modules, with commas (default: patched, and those that suit the scenario)",
      names,
    )
    .addOption(new Option("--jars <folder>", "also play on the real Spark in this folder").conflicts("log"))
    .addOption(sparkOption("also play on this release of real Spark").conflicts("log"))
    .addOption(withOption("also play on real Spark with this change").conflicts("log"))
    .addOption(sourceOption())
    .addOption(javaOption())
    .option("--check", "exit 1 if a job hung, crashed or gave a wrong result")
    .option("--json", "print a line of JSON for each scenario and variant")
    .addOption(new Option("--log", "print each run as a driver's log").conflicts("json"))
    .option("--html <file>", "also write a page with each run's timeline")
    .action(async (scenarios: string[], flags: RunFlags) =>
      (await import("./run-action.js")).run(scenarios, flags),
    );
}
