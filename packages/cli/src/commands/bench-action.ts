import { resolve } from "node:path";
import {
  type BenchOptions,
  type BenchRun,
  compareRuns,
  comparisonTable,
  costNotes,
  describeMachine,
  hasOutcome,
  htmlReport,
  type Result,
  type ResultLines,
  readSavedRun,
  renderTables,
  resultLines,
  resultTables,
  runBench,
  summaryTables,
  thisMachine,
} from "@stagelab/benchmarks";
import { counted } from "@stagelab/scheduler";
import { outputFile } from "../output-file.js";
import { startProgress } from "../progress.js";
import { print, printError, printJson } from "../terminal.js";
import type { BenchFlags } from "./bench.js";

function explain({ workload, variant, tasks, outcome, detail }: Result): void {
  const verb = outcome === "skipped" ? "is skipped" : "failed";
  printError(`${workload} ${verb} on ${variant} at ${counted(tasks, "task")}: ${detail}`);
}

/** Gives `say` a line for each case as it ends. */
async function runAloud(options: BenchOptions, say: (text: string) => void): Promise<BenchRun> {
  let progress = startProgress();
  let lines: ResultLines | undefined;
  return runBench({
    ...options,
    onSkip: explain,
    onStart(cases) {
      lines = resultLines(cases);
      say(`${describeMachine(thisMachine())}\n\n${lines.header}`);
    },
    onProgress(done, total, label) {
      progress = startProgress();
      progress.update(done, total, label);
    },
    onResult(result, results) {
      progress.stop();
      say((lines as ResultLines).line(result, results));
    },
  }).finally(() => progress.stop());
}

export async function bench(flags: BenchFlags): Promise<void> {
  const saved = flags.compare === undefined ? undefined : readSavedRun(flags.compare);
  const report = flags.html === false ? undefined : await outputFile("Report", "--html", resolve(flags.html));

  const { workload: workloads, variant: variants, tasks, scale: scales, all, json, markdown } = flags;
  const effort = { quick: flags.quick, timeoutSeconds: flags.timeout };
  const isPlain = !json && !markdown;
  const options = { workloads, variants, tasks, scales, all, saved, ...effort };
  const run = await runAloud(options, isPlain ? print : printError);

  const comparison = saved ? [comparisonTable(saved, run)] : [];
  const tables = [...resultTables(run), ...comparison];
  if (json) printJson({ ...run, comparison: saved && compareRuns(saved, run) });
  else if (markdown) print(renderTables(describeMachine(run.machine), tables, true));
  else print(`\n${renderTables(costNotes(run.results).join("\n"), [...summaryTables(run), ...comparison])}`);
  for (const result of run.results) if (result.outcome === "failed") explain(result);
  if (!run.results.every(hasOutcome)) process.exitCode = 1;

  await report?.save(
    await htmlReport(run, tables, effort),
    isPlain ? (line) => print(`\n${line}`) : printError,
  );
}
