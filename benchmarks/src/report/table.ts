import type { Cell } from "@stagelab/report";
import CliTable from "cli-table3";
import wrapAnsi from "wrap-ansi";

const WIDTH = 100;
export const GAP = "  ";

/** One table, for the terminal, Markdown and the HTML report alike. */
export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  /** The first `labels` columns name the row. The rest are right-aligned if they hold `figures`. */
  readonly labels: number;
  readonly figures: boolean;
  readonly rows: readonly (readonly Cell[])[];
  readonly notes: readonly string[];
}

export const textOf = (cell: Cell): string => (typeof cell === "string" ? cell : cell.text);
const isFigure = (table: Table, column: number): boolean => table.figures && column >= table.labels;
const linesOf = ({ columns, rows }: Table): string[][] => [
  [...columns],
  ...rows.map((row) => row.map(textOf)),
];

// The end of a long path says most.
const MAX_LABEL = 26;
export const shortened = (text: string): string =>
  text.length > MAX_LABEL && /\.[cm]?[jt]s$/.test(text) ? `…${text.slice(1 - MAX_LABEL)}` : text;

/** Columns that do not fit go into another block, under the same labels. */
function blocksOf(lines: readonly string[][], labels: number): number[][] {
  const columns = [...(lines[0] ?? []).keys()];
  const widthOf = (block: number[]): number =>
    block.reduce((sum, at) => sum + GAP.length + Math.max(...lines.map((line) => line[at]?.length ?? 0)), 0);
  const blocks = [columns.slice(0, labels)];
  for (const column of columns.slice(labels)) {
    const block = blocks.at(-1) as number[];
    if (widthOf([...block, column]) <= WIDTH + GAP.length) block.push(column);
    else blocks.push([...columns.slice(0, labels), column]);
  }
  return blocks;
}

const BORDERS = ["top", "bottom"].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const NO_BORDERS = Object.fromEntries(
  [...BORDERS, "left", "left-mid", "mid", "mid-mid", "right", "right-mid"].map((part) => [part, ""]),
);

const wrap = (text: string): string => wrapAnsi(text, WIDTH, { hard: true });

function terminalTable(table: Table): string {
  const lines = linesOf(table).map((line) =>
    line.map((text, at) => (at < table.labels ? shortened(text) : text)),
  );
  const blocks = blocksOf(lines, table.labels).map((block) => {
    const grid = new CliTable({
      chars: { ...NO_BORDERS, middle: GAP },
      style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
      colAligns: block.map((column) => (isFigure(table, column) ? "right" : "left")),
    });
    for (const line of lines) grid.push(block.map((column) => line[column] ?? ""));
    return grid.toString().replace(/ +$/gm, "");
  });
  return [wrap(table.title), ...blocks, table.notes.map(wrap).join("\n")].filter(Boolean).join("\n\n");
}

const markdownText = (text: string): string => text.replace(/[\\`*_[\]<>|&~]/g, "\\$&").replace(/\n/g, " ");

function markdownTable(table: Table): string {
  const [head = [], ...rows] = linesOf(table).map((line) => line.map(markdownText));
  const rule = head.map((_, column) => (isFigure(table, column) ? "---:" : "---"));
  const grid = [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  return [`### ${markdownText(table.title)}`, grid, ...table.notes.map(markdownText)].join("\n\n");
}

/** A heading line, if any, then the tables. */
export function renderTables(heading: string, tables: readonly Table[], markdown = false): string {
  const parts = markdown
    ? [markdownText(heading), ...tables.map(markdownTable)]
    : [wrap(heading), ...tables.map(terminalTable)];
  return parts.filter(Boolean).join("\n\n");
}
