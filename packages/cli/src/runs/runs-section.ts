import type { Block, Cell, Section } from "@stagelab/report";
import type { Scenario } from "@stagelab/simulator";
import { printable } from "../terminal.js";
import { compareRuns, type Row } from "./comparison.js";
import { explainRun } from "./outcome-text.js";
import type { Run } from "./play-run.js";
import type { StepTimeline } from "./step-timeline.js";

/** A page's section on one scenario: the result first, then the timelines, then each step. */
export function runsSection(
  scenario: Scenario,
  runs: readonly Run[],
  drawn: readonly StepTimeline[],
): Section {
  const { steps, endings, parting, conclusion } = compareRuns(scenario, runs);
  const rows = [...steps, ...endings];
  const cellsOf = (row: Row): Cell[] => [
    row.number,
    printable(row.label),
    ...row.cells.map(
      (text, run): Cell => ({
        text: printable(text),
        tone: row === rows.at(-1) && runs[run]?.violation ? "bad" : undefined,
      }),
    ),
  ];
  const prose = [scenario.about, conclusion].flatMap((text): Block[] =>
    text ? [{ kind: "paragraph", text: printable(text) }] : [],
  );
  const explanations = runs
    .filter(({ violation }) => violation)
    .map((run): Block => ({ kind: "paragraph", text: printable(explainRun(run)) }));
  const blocks: Block[] = [
    ...prose,
    {
      kind: "timelines",
      timelines: drawn.map((timeline, run) => timeline.finish(runs[run] as Run, parting)),
    },
    ...explanations,
    {
      kind: "table",
      columns: ["", "step", ...runs.map(({ variant }) => variant)],
      labels: 2,
      rows: rows.map(cellsOf),
      marked: parting && rows.indexOf(parting.row),
    },
  ];
  return { heading: printable(scenario.name), blocks };
}
