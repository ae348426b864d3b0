import { formatCount } from "@stagelab/scheduler";
import type { Case, Result } from "../results/results.js";
import { costColumns, costRow } from "./cost-table.js";
import { GAP, shortened, textOf } from "./table.js";

/** Of `0.00123 ms`, `±12.3%`, `samples` and `11,500x faster`. */
const FIGURE_WIDTHS = [10, 6, 7, 14];

export interface ResultLines {
  readonly header: string;
  line(result: Result, results: readonly Result[]): string;
}

/** A line for each case as it ends. The widths come from the plan, so that the lines make a table. */
export function resultLines(cases: readonly Case[]): ResultLines {
  const columns = costColumns(cases);
  const names = [
    columns,
    ...cases.map(({ workload, variant, tasks }) => [workload, shortened(variant), formatCount(tasks)]),
  ];
  const nameWidths = [0, 1, 2].map((column) => Math.max(...names.map((name) => name[column]?.length ?? 0)));
  const widths = [...nameWidths, ...FIGURE_WIDTHS];
  const aligned = (cells: readonly string[]): string =>
    cells
      .map((text, at) => (at < 2 ? shortened(text).padEnd(widths[at] ?? 0) : text.padStart(widths[at] ?? 0)))
      .join(GAP);
  return {
    header: aligned(columns),
    line(result, results) {
      const cells = costRow(result, results).map(textOf);
      return cells.length === columns.length
        ? aligned(cells)
        : aligned(cells.slice(0, -1)) + GAP + cells.at(-1);
    },
  };
}
