import type { Cell } from "@stagelab/report";
import { type Point, pointsOf } from "../results/growth.js";
import { type Cost, withinNoise } from "../results/noise.js";
import { type BenchRun, costOf, distinct, type Growth, type Result, sameCase } from "../results/results.js";
import { LONG_RUN_MS } from "../runner/sampling.js";
import { findWorkload } from "../workloads/catalog.js";
import { describeOutcome, formatCount, formatMs, formatRatio, formatSpread, threeDigits } from "./format.js";
import type { Table } from "./table.js";

const isFault = ({ workload }: Result): boolean => findWorkload(workload)?.kind === "fault";

function outcomeCell(result: Result | undefined): Cell {
  if (!result) return "";
  return { text: describeOutcome(result), tone: result.outcome === "finished" ? "good" : "bad" };
}

function ratioToBaseline(result: Result, cost: Cost, results: readonly Result[]): Cell {
  if (result.variant === "baseline") return "1x";
  const reference = costOf(results.find((other) => sameCase(other, { ...result, variant: "baseline" })));
  if (!reference) return "-";
  const text = formatRatio(cost.medianMs, reference.medianMs);
  if (withinNoise(cost, reference)) return { text: `(${text})`, tone: "muted" };
  return { text, tone: cost.medianMs < reference.medianMs ? "good" : "bad" };
}

function costTable(results: readonly Result[]): Table {
  const shown = results.filter((result) => result.outcome === "finished" || !isFault(result));
  const rows = shown.map((result): Cell[] => {
    const { workload, variant, tasks, samples } = result;
    const name = [workload, variant, formatCount(tasks)];
    const cost = costOf(result);
    if (!cost) return [...name, outcomeCell(result), "-", "-", "-"];
    return [
      ...name,
      formatMs(cost.medianMs),
      formatSpread(cost.spreadMs, cost.medianMs),
      `${formatCount(samples)}${samples === 1 ? "*" : ""}`,
      ratioToBaseline(result, cost, results),
    ];
  });
  const notes = [
    "Spread is the median absolute deviation. A ratio in brackets is within the noise.",
    "A run that did not finish has no cost, and nothing has a ratio to it.",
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

/** A shape has no baseline to be set against. Its question is whether a task costs more in a larger job. */
function perTaskTable(results: readonly Result[]): Table {
  const rows = results.flatMap((result) => {
    const { workload, variant, tasks } = result;
    const cost = costOf(result);
    if (!cost || findWorkload(workload)?.kind !== "shape") return [];
    const smallest = pointsOf(results, workload, variant)[0] as Point;
    const each = cost.medianMs / tasks;
    const ratio = tasks === smallest.tasks ? "1x" : `${threeDigits(each / (smallest.ms / smallest.tasks))}x`;
    return [[workload, variant, formatCount(tasks), `${threeDigits(each * 1e6)} ns`, ratio]];
  });
  const columns = ["workload", "variant", "tasks", "a task", "vs smallest size"];
  return { title: "Cost of a task", columns, labels: 2, figures: true, rows, notes: [] };
}

/** Every table, less those that would be empty. */
export function resultTables({ results, growth }: BenchRun): Table[] {
  return [costTable(results), outcomeTable(results), perTaskTable(results), growthTable(growth)].filter(
    ({ rows }) => rows.length > 0,
  );
}
