import { type Command, InvalidArgumentError, Option } from "commander";
import { names } from "../flags.js";

export interface BenchFlags {
  readonly workload?: string[];
  readonly variant?: string[];
  readonly tasks?: number[];
  readonly scale?: number[];
  readonly all?: boolean;
  readonly quick?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
  readonly compare?: string;
  readonly html: string | false;
  readonly timeout?: number;
}

const MAX_TIMEOUT_SECONDS = 86_400;

function counts(text: string, earlier: number[] = []): number[] {
  const items = names(text);
  if (!items.every((item) => /^[1-9]\d*$/.test(item))) {
    throw new InvalidArgumentError(
      "Give whole numbers of 1 or more, with commas only between them: 25000,50000.",
    );
  }
  return [...earlier, ...items.map(Number)];
}

function factors(text: string, earlier: number[] = []): number[] {
  const items = names(text).map(Number);
  if (items.every((item) => item > 0 && Number.isFinite(item))) return [...earlier, ...items];
  throw new InvalidArgumentError("Give numbers above 0, with commas between them: 0.1,1,10.");
}

function seconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= MAX_TIMEOUT_SECONDS) return value;
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${MAX_TIMEOUT_SECONDS}.`);
}

export function defineBench(program: Command): void {
  program
    .command("bench")
    .description("time each fix against the baseline, and show which faults it cures")
    .option("--workload <names>", "workloads to run, with commas (`stagelab list` shows them)", names)
    .option(
      "--variant <names>",
      "variants or paths to modules; ratios are against the first (default: baseline, the fixes, patched)",
      names,
    )
    .option("--tasks <counts>", "sizes to run; two or more add the growth exponent (default: 200000)", counts)
    .addOption(
      new Option("--scale <factors>", "sizes to run, as multiples of each workload's usual size")
        .argParser(factors)
        .conflicts("tasks"),
    )
    .option("--all", "add the shapes and the faults with no fix package, and time every package")
    .option("--quick", "use a tenth of the tasks, and fewer samples")
    .option("--json", "print JSON, which --compare can read later")
    .addOption(new Option("--markdown", "print the tables as Markdown").conflicts("json"))
    .option("--compare <file>", "set this run beside one saved with --json")
    .option("--html <file>", "where to write the report", "stagelab-report.html")
    .option("--no-html", "write no report")
    .option("--timeout <seconds>", "the longest that one case may take (default: 300)", seconds)
    .action(async (flags: BenchFlags) => (await import("./bench-action.js")).bench(flags));
}
