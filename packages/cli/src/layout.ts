import wrapAnsi from "wrap-ansi";
import { printable } from "./terminal.js";

/** Breaks lines at spaces, so that a class name or a path can be copied whole. A broken line keeps its indent. */
export function wrap(text: string, width: number): string[] {
  return printable(text)
    .split("\n")
    .flatMap((line) => {
      if (line.length <= width) return [line];
      const indent = line.slice(0, Math.min(line.search(/\S|$/), width >> 1));
      const room = width - indent.length;
      // A list that is wider than the room breaks at its commas, not inside a number.
      const spaced = line.replace(/\S+/g, (word) => (word.length > room ? word.replace(/,\b/g, ", ") : word));
      return wrapAnsi(spaced, room)
        .split("\n")
        .map((piece) => indent + piece);
    });
}

/** Rows of cells, each wrapped to its column. */
export function columns(rows: readonly (readonly string[])[], widths: readonly number[]): string {
  return rows
    .flatMap((row) => {
      const cells = row.map((cell, column) => wrap(cell, widths[column] as number));
      return Array.from({ length: Math.max(...cells.map((cell) => cell.length)) }, (_, line) =>
        cells
          .map((cell, column) => (cell[line] ?? "").padEnd(widths[column] as number))
          .join("  ")
          .trimEnd(),
      );
    })
    .join("\n");
}

const MIN_PROSE_WIDTH = 24;

/** Columns as wide as their cells. The last is prose, and takes the room that is left; if `brief`, one line of it. */
export function table(rows: readonly (readonly string[])[], width: number, brief = false): string {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const room = widths.reduce((left, each) => left - each - 2, width);
  const prose = Math.max(MIN_PROSE_WIDTH, room);
  const cut = (text = ""): string => (text.length <= prose ? text : `${wrap(text, prose - 1)[0]}…`);
  return columns(brief ? rows.map((row) => row.with(-1, cut(row.at(-1)))) : rows, [...widths, prose]);
}
