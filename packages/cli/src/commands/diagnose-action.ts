import { statSync } from "node:fs";
import { InputError } from "@stagelab/scheduler";
import { diagnose } from "@stagelab/spark-logs";
import { saveFile } from "../save-file.js";
import { print, printError, printJson, terminalWidth } from "../terminal.js";
import type { DiagnoseFlags } from "./diagnose.js";
import { describeDiagnosis } from "./diagnose-text.js";

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

function refuseToOverwrite(log: string, flag: string, output: string | undefined): void {
  const identity = output === undefined ? undefined : identityOf(output);
  if (identity && identity === identityOf(log))
    throw new InputError(`${output}: ${flag} would overwrite the log`);
}

export async function diagnoseLog(path: string, flags: DiagnoseFlags): Promise<void> {
  refuseToOverwrite(path, "--scenario", flags.scenario);
  refuseToOverwrite(path, "--html", flags.html);
  if (path === "-" && process.stdin.isTTY) printError("Paste the log, then press Ctrl-D.");
  const diagnosis = await diagnose(path === "-" ? process.stdin : path, { idleSeconds: flags.idle });
  // The diagnosis is printed even if a file cannot be written.
  if (flags.json) printJson(diagnosis);
  else print(describeDiagnosis(diagnosis, terminalWidth()));
  if (diagnosis.verdict === "hung" || diagnosis.verdict === "aborted") process.exitCode = 1;

  if (flags.html !== undefined) {
    const { diagnosisPage } = await import("./diagnose-page.js");
    saveFile("Page", flags.html, diagnosisPage(diagnosis));
  }
  if (flags.scenario !== undefined) {
    const { formatScenario } = await import("@stagelab/simulator");
    saveFile("Scenario", flags.scenario, formatScenario(await diagnosis.scenario()));
  }
}
