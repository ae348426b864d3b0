import { existsSync } from "node:fs";
import { InputError } from "@stagelab/scheduler";
import { diagnose } from "@stagelab/spark-logs";
import { outputFile } from "../output-file.js";
import { print, printError, printJson, terminalWidth } from "../terminal.js";
import type { DiagnoseFlags } from "./diagnose.js";
import { describeDiagnosis } from "./diagnose-text.js";

/** The value of `--now` is optional, so in `--now driver.log` the parser takes the path for one. */
function pathsAndNow(
  paths: readonly string[],
  now: DiagnoseFlags["now"],
): [readonly string[], Date | string | undefined] {
  if (typeof now === "string" && (now === "-" || existsSync(now))) return [[now, ...paths], new Date()];
  return [paths, now === true ? new Date() : now];
}

export async function diagnoseLog(given: readonly string[], flags: DiagnoseFlags): Promise<void> {
  const [paths, now] = pathsAndNow(given, flags.now);
  if (paths.length === 0) throw new InputError("give the path of a log, or - for standard input");
  const isStdin = paths.includes("-");
  if (isStdin && paths.length > 1) throw new InputError("give either - or paths, not both");
  const page = flags.html === undefined ? undefined : await outputFile("Page", "--html", flags.html);
  const scenario =
    flags.scenario === undefined ? undefined : await outputFile("Scenario", "--scenario", flags.scenario);
  if (isStdin && process.stdin.isTTY) printError("Paste the log, then press Ctrl-D.");
  const diagnosis = await diagnose(isStdin ? process.stdin : paths, { idleSeconds: flags.idle, now });
  if (flags.json) printJson(diagnosis);
  else print(describeDiagnosis(diagnosis, terminalWidth()));
  if (["hung", "aborted", "suspect"].includes(diagnosis.verdict)) process.exitCode = 1;

  if (page) {
    const { diagnosisPage } = await import("./diagnose-page.js");
    await page.save(diagnosisPage(diagnosis));
  }
  if (scenario) {
    const { formatScenario } = await import("@stagelab/simulator");
    await scenario.save(formatScenario(await diagnosis.scenario()));
  }
}
