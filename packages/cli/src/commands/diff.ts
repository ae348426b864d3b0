import type { Command } from "commander";

export interface DiffFlags {
  readonly full?: boolean;
  readonly json?: boolean;
  readonly html?: string;
}

export function defineDiff(program: Command): void {
  program
    .command("diff")
    .description("show the code in which two variants differ, and the scenarios on which they part")
    .usage("[options] <fault> | <variant> <variant>")
    .argument("<fault>", "a fault (`stagelab list faults` shows them), or the first of two variants")
    .argument("[variant]", "the second variant. Each is a name, or the path to a module")
    .option("--full", "show whole files, and every scenario on which the two sides of a fault part")
    .option("--json", "print JSON")
    .option("--html <file>", "also write a page, with the timelines of those scenarios")
    .action(async (first: string, second: string | undefined, flags: DiffFlags) =>
      (await import("./diff-action.js")).diff(first, second, flags),
    );
}
