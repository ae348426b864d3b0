import { resolve } from "node:path";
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
import { outputFile } from "../output-file.js";
import { startProgress } from "../progress.js";
import { print, printError, printJson } from "../terminal.js";
import type { BenchFlags } from "./bench.js";

export async function bench(flags: BenchFlags): Promise<void> {
  const saved = flags.compare === undefined ? undefined : readSavedRun(flags.compare);
  const report = flags.html === false ? undefined : await outputFile("Report", "--html", resolve(flags.html));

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

  const say = flags.json || flags.markdown ? printError : (line: string) => print(`\n${line}`);
  await report?.save(await htmlReport(run, tables, effort), say);
}
