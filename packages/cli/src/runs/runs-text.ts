import type { Scenario } from "@stagelab/simulator";
import { columns, wrap } from "../layout.js";
import { compareRuns } from "./comparison.js";
import { explainRun } from "./outcome-text.js";
import type { Run } from "./play-run.js";

const STEP_WIDTH = 29;
const MIN_COLUMN_WIDTH = 19;
const MAX_COLUMN_WIDTH = 40;

/** A column for each variant. Those that do not fit go into another block. */
export function sideBySide(scenario: Scenario, runs: readonly Run[], width: number): string {
  const { steps, endings, parting, conclusion } = compareRuns(scenario, runs);
  const names = runs.map(({ variant }) => variant);
  const numberWidth = `> ${scenario.steps.length}`.length;
  const room = width - numberWidth - 2 - STEP_WIDTH;
  const least = Math.min(Math.max(MIN_COLUMN_WIDTH, ...names.map(({ length }) => length)), MAX_COLUMN_WIDTH);
  const perBlock = Math.min(runs.length, Math.max(1, Math.floor(room / (least + 2))));
  const columnWidth = Math.min(MAX_COLUMN_WIDTH, Math.floor(room / perBlock) - 2);
  const widths = [numberWidth, STEP_WIDTH, ...Array<number>(perBlock).fill(columnWidth)];
  const rows = [{ number: "", label: "step", cells: names }, ...steps, ...endings];

  const paragraph = (text: string): string => wrap(text, width).join("\n");
  const parts = [paragraph(scenario.about ? `${scenario.name}: ${scenario.about}` : scenario.name)];
  for (let first = 0; first < runs.length; first += perBlock) {
    const block = rows.map((row) => [
      (row === parting?.row ? ">" : " ") + row.number.padStart(numberWidth - 1),
      row.label,
      ...row.cells.slice(first, first + perBlock),
    ]);
    parts.push(columns(block, widths));
  }
  if (conclusion) parts.push(paragraph(parting ? `> ${conclusion}` : conclusion));
  for (const run of runs) if (run.violation) parts.push(paragraph(explainRun(run)));
  return parts.join("\n\n");
}
