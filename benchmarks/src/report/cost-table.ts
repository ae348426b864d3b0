import type { Cell } from "@stagelab/report";
import { formatCount } from "@stagelab/scheduler";
import { difference } from "../results/noise.js";
import { type Case, costOf, distinct, type Result, referenceOf } from "../results/results.js";
import { LONG_RUN_MS } from "../runner/sampling.js";
import { findWorkload } from "../workloads/catalog.js";
import { formatMs, formatRatio, formatSpread } from "./format.js";
import { outcomeCell } from "./outcome-table.js";
import type { Table } from "./table.js";

/** A longer name would push the table past the terminal's edge. */
const MAX_REFERENCE_NAME = 12;

function ratioCell(result: Result, reference: Result): Cell {
  if (result === reference) return "1x";
  const change = difference(result, reference);
  if (!change) return "-";
  if (change === "same") return { text: "same", tone: "muted" };
  const text = formatRatio(result.medianMs as number, reference.medianMs as number);
  return { text, tone: change === "faster" ? "good" : "bad" };
}

export function costColumns(cases: readonly Case[]): string[] {
  const [name = "", other] = distinct(cases.map((which) => referenceOf(which, cases).variant));
  const reference = other === undefined && name.length <= MAX_REFERENCE_NAME ? name : "the first";
  return ["workload", "variant", "tasks", "median", "spread", "samples", `vs ${reference}`];
}

/** A run that did not finish has its outcome in place of the last four cells. */
export function costRow(result: Result, results: readonly Result[]): Cell[] {
  const { workload, variant, tasks, samples } = result;
  const name = [workload, variant, formatCount(tasks)];
  const cost = costOf(result);
  if (!cost) return [...name, outcomeCell(result, results)];
  return [
    ...name,
    formatMs(cost.medianMs),
    formatSpread(cost.spreadMs, cost.medianMs),
    `${formatCount(samples)}${samples === 1 ? "*" : ""}`,
    ratioCell(result, referenceOf(result, results)),
  ];
}

export function costNotes(results: readonly Result[]): string[] {
  const notes = [
    'Spread is the median absolute deviation. "same" is within the noise.',
    "A run that did not finish has no cost, and nothing has a ratio to it.",
  ];
  if (results.some(({ samples, outcome }) => samples === 1 && outcome === "finished")) {
    notes.push(`* One sample: the run takes over ${LONG_RUN_MS / 1000} s, or starts real executors.`);
  }
  return notes;
}

export function costTable(results: readonly Result[]): Table {
  const columns = costColumns(results);
  const rows = results
    .filter(({ workload, outcome }) => outcome === "finished" || findWorkload(workload)?.kind !== "fault")
    .map((result) => costRow(result, results))
    .map((row) => columns.map((_, column) => row[column] ?? "-"));
  return { title: "Cost", columns, labels: 2, figures: true, rows, notes: costNotes(results) };
}
