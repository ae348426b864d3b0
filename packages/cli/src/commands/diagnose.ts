import type { Command } from "commander";
import { wholeNumber } from "../flags.js";

export interface DiagnoseFlags {
  readonly json?: boolean;
  readonly scenario?: string;
  readonly html?: string;
  readonly idle?: number;
  readonly now?: string | true;
}

const MAX_IDLE_SECONDS = 86_400;

export function defineDiagnose(program: Command): void {
  program
    .command("diagnose")
    .description("explain why a Spark application is stuck or died, from its event log or driver log")
    .argument("[paths...]", "event logs, driver logs, their folders or zips, or - for stdin")
    .option("--json", "print JSON")
    .option("--scenario <file>", "write the affected job as a scenario, with no names, paths or hosts")
    .option("--html <file>", "write a page with the findings and a timeline of the tasks")
    .option(
      "--idle <seconds>",
      "how long a stage may wait on an idle cluster before it counts as stuck (default: 60)",
      wholeNumber(1, MAX_IDLE_SECONDS),
    )
    .option("--now [time]", 'the present, for a live log: "2027-01-31 18:30:00", or with no value the clock')
    .action(async (paths: string[], flags: DiagnoseFlags) =>
      (await import("./diagnose-action.js")).diagnoseLog(paths, flags),
    );
}
