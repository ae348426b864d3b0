import type { Cell } from "@stagelab/report";
import { findWorkload } from "./catalog.js";
import { describeOutcome, formatCount, formatMs, formatRatio, formatSpread } from "./format.js";
import { type BenchRun, costOf, distinct, type Growth, type Result, sameCase } from "./results.js";
import { LONG_RUN_MS } from "./sampling.js";
import type { Table } from "./table.js";

const isFault = ({ workload }: Result): boolean => findWorkload(workload)?.kind === "fault";

function outcomeCell(result: Result | undefined): Cell {
  if (!result) return "";
  return { text: describeOutcome(result), tone: result.outcome === "finished" ? "good" : "bad" };
}

function ratioToBaseline(result: Result, ms: number, results: readonly Result[]): string {
  if (result.variant === "baseline") return "1x";
  const reference = costOf(results.find((other) => sameCase(other, { ...result, variant: "baseline" })));
  return reference === undefined ? "-" : formatRatio(ms, reference);
}

function costTable(results: readonly Result[]): Table {
  const shown = results.filter((result) => result.outcome === "finished" || !isFault(result));
  const rows = shown.map((result): Cell[] => {
    const { workload, variant, tasks, samples, spreadMs } = result;
    const name = [workload, variant, formatCount(tasks)];
    const ms = costOf(result);
    if (ms === undefined) return [...name, outcomeCell(result), "-", "-", "-"];
    const count = `${formatCount(samples)}${samples === 1 ? "*" : ""}`;
    return [...name, formatMs(ms), formatSpread(spreadMs, ms), count, ratioToBaseline(result, ms, results)];
  });
  const notes = [
    "Spread is the median absolute deviation. A run that did not finish has no cost and no ratio.",
  ];
  if (shown.some((result) => result.samples === 1 && result.outcome === "finished")) {
    notes.push(`* One sample: the run takes over ${LONG_RUN_MS / 1000} s, or starts real executors.`);
  }
  const columns = ["workload", "variant", "tasks", "median", "spread", "samples", "vs baseline"];
  return { title: "Cost", columns, labels: 2, figures: true, rows, notes };
}

function outcomeTable(results: readonly Result[]): Table {
  const faults = results.filter(isFault);
  const variants = distinct(faults.map(({ variant }) => variant));
  const cases = faults.filter(({ variant }) => variant === variants[0]);
  const headings = cases.map(({ workload, tasks }) =>
    cases.filter((other) => other.workload === workload).length > 1
      ? `${workload} ${formatCount(tasks)}`
      : workload,
  );
  const rows = variants.map((variant) => [
    variant,
    ...cases.map((which) => outcomeCell(faults.find((result) => sameCase(result, { ...which, variant })))),
  ]);
  const notes = faults.some(({ workload }) => workload === "pipe-failure")
    ? ["In pipe-failure, a run has finished when the input's error has reached the task."]
    : [];
  return { title: "Outcome", columns: ["variant", ...headings], labels: 1, figures: false, rows, notes };
}

function growthTable(growth: readonly Growth[]): Table {
  const workloads = distinct(growth.map(({ workload }) => workload));
  const rows = distinct(growth.map(({ variant }) => variant)).map((variant) => [
    variant,
    ...workloads.map(
      (workload) =>
        growth.find((fit) => fit.workload === workload && fit.variant === variant)?.exponent.toFixed(2) ??
        "-",
    ),
  ]);
  const notes = ["Time grows as tasks to this power: 1 is linear and 2 is quadratic."];
  return {
    title: "Growth exponent",
    columns: ["variant", ...workloads],
    labels: 1,
    figures: true,
    rows,
    notes,
  };
}

/** Cost, outcome and growth, less those that would be empty. */
export function resultTables({ results, growth }: BenchRun): Table[] {
  return [costTable(results), outcomeTable(results), growthTable(growth)].filter(
    ({ rows }) => rows.length > 0,
  );
}
