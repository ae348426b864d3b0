import { diagnose } from "@stagelab/spark-logs";
import { outputFile } from "../output-file.js";
import { print, printError, printJson, terminalWidth } from "../terminal.js";
import type { DiagnoseFlags } from "./diagnose.js";
import { describeDiagnosis } from "./diagnose-text.js";

export async function diagnoseLog(path: string, flags: DiagnoseFlags): Promise<void> {
  const page = flags.html === undefined ? undefined : await outputFile("Page", "--html", flags.html);
  const scenario =
    flags.scenario === undefined ? undefined : await outputFile("Scenario", "--scenario", flags.scenario);
  if (path === "-" && process.stdin.isTTY) printError("Paste the log, then press Ctrl-D.");
  const diagnosis = await diagnose(path === "-" ? process.stdin : path, { idleSeconds: flags.idle });
  if (flags.json) printJson(diagnosis);
  else print(describeDiagnosis(diagnosis, terminalWidth()));
  if (diagnosis.verdict === "hung" || diagnosis.verdict === "aborted") process.exitCode = 1;

  if (page) {
    const { diagnosisPage } = await import("./diagnose-page.js");
    await page.save(diagnosisPage(diagnosis));
  }
  if (scenario) {
    const { formatScenario } = await import("@stagelab/simulator");
    await scenario.save(formatScenario(await diagnosis.scenario()));
  }
}
