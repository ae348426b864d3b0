import type { Command } from "commander";
import { wholeNumber } from "../flags.js";

export interface DiagnoseFlags {
  readonly json?: boolean;
  readonly scenario?: string;
  readonly html?: string;
  readonly idle?: number;
}

const MAX_IDLE_SECONDS = 86_400;

export function defineDiagnose(program: Command): void {
  program
    .command("diagnose")
    .description("explain a stuck or aborted Spark stage from its event log or driver log")
    .argument("<path>", "an event log, its rolling folder or zip, a driver log at level INFO, or - for stdin")
    .option("--json", "print JSON")
    .option("--scenario <file>", "write the affected job as a scenario, with no names, paths or hosts")
    .option("--html <file>", "write a page with the findings and a timeline of the tasks")
    .option(
      "--idle <seconds>",
      "how long a stage may wait on an idle cluster before it counts as stuck (default: 60)",
      wholeNumber(1, MAX_IDLE_SECONDS),
    )
    .action(async (path: string, flags: DiagnoseFlags) =>
      (await import("./diagnose-action.js")).diagnoseLog(path, flags),
    );
}
