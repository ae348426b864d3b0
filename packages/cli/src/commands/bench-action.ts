import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import {
  compareRuns,
  comparisonTable,
  describeMachine,
  htmlReport,
  readSavedRun,
  renderTables,
  resultTables,
  runBench,
} from "@stagelab/benchmarks";
import { InputError } from "@stagelab/scheduler";
import { startProgress } from "../progress.js";
import { print, printError, printJson } from "../terminal.js";
import type { BenchFlags } from "./bench.js";

function atReportPath(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(
      `the report cannot be written to ${path} (${message}). Use --html FILE or --no-html`,
    );
  }
}

/** Finds out before the run, which can take minutes. */
function checkWritable(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error("it is a folder");
  accessSync(stats ? path : dirname(path), constants.W_OK);
}

export async function bench(flags: BenchFlags): Promise<void> {
  const saved = flags.compare === undefined ? undefined : readSavedRun(flags.compare);
  const reportPath = flags.html === false ? undefined : resolve(flags.html);
  if (reportPath) atReportPath(reportPath, () => checkWritable(reportPath));

  const effort = { quick: flags.quick, timeoutSeconds: flags.timeout };
  const progress = startProgress();
  const run = await runBench({
    workloads: flags.workload,
    variants: flags.variant,
    tasks: flags.tasks,
    scales: flags.scale,
    ...effort,
    onProgress: progress.update,
  }).finally(progress.stop);

  const tables = [...resultTables(run), ...(saved ? [comparisonTable(saved, run)] : [])];
  if (flags.json) printJson({ ...run, comparison: saved && compareRuns(saved, run) });
  else print(renderTables(describeMachine(run.machine), tables, flags.markdown));
  for (const { workload, variant, tasks, outcome, detail } of run.results) {
    if (outcome !== "failed") continue;
    printError(`${workload} failed on ${variant} at ${tasks} tasks: ${detail}`);
    process.exitCode = 1;
  }

  if (!reportPath) return;
  const html = await htmlReport(run, tables, effort);
  atReportPath(reportPath, () => writeFileSync(reportPath, html));
  if (flags.json || flags.markdown) printError(`Report: ${reportPath}`);
  else print(`\nReport: ${reportPath}`);
}
