import { formatCount } from "@stagelab/scheduler";
import { type Point, pointsOf } from "../results/growth.js";
import { type BenchRun, costOf, distinct, type Growth, type Result } from "../results/results.js";
import { findWorkload } from "../workloads/catalog.js";
import { costTable } from "./cost-table.js";
import { effectsTable } from "./effects-table.js";
import { threeDigits } from "./format.js";
import { outcomeTable } from "./outcome-table.js";
import type { Table } from "./table.js";

const hasRows = ({ rows }: Table): boolean => rows.length > 0;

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

/** The tables that follow a line for each case, less those that would be empty. */
export function summaryTables({ results, growth }: BenchRun): Table[] {
  return [outcomeTable(results), perTaskTable(results), growthTable(growth), effectsTable(results)].filter(
    hasRows,
  );
}

/** Every table, less those that would be empty. */
export function resultTables(run: BenchRun): Table[] {
  return [costTable(run.results), ...summaryTables(run)].filter(hasRows);
}
