export {
  assertEachRan,
  EXECUTORS,
  InstantCluster,
  preferEach,
} from "./clusters/instant-cluster.js";
export { costNotes } from "./report/cost-table.js";
export { describeMachine, formatMs, formatSpread, threeDigits } from "./report/format.js";
export { htmlReport } from "./report/html-report.js";
export { type ResultLines, resultLines } from "./report/result-lines.js";
export { resultTables, summaryTables } from "./report/result-tables.js";
export { renderTables, type Table } from "./report/table.js";
export { type Change, compareRuns, comparisonTable } from "./results/compare.js";
export {
  type BenchRun,
  type Case,
  type Growth,
  hasOutcome,
  type Machine,
  type Result,
  thisMachine,
} from "./results/results.js";
export { readSavedRun, type SavedRun } from "./results/saved-run.js";
export { answerParent, askFreshProcess, type Reply } from "./runner/fresh-process.js";
export { type BenchOptions, runBench } from "./runner/run-bench.js";
export { type Summary, sample, singleSample } from "./runner/sampling.js";
export { type Workload, workloads } from "./workloads/catalog.js";
export type { Ending, RunWorkload, Subject, Trial } from "./workloads/workload.js";
