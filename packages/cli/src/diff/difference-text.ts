import type { CodeLine } from "@stagelab/report";
import { counted } from "@stagelab/scheduler";
import { columns, wrap } from "../layout.js";
import { aligned } from "./align.js";
import { type Difference, firstDifference, scenariosSummary, seamsSummary } from "./difference.js";
import type { SeamDifference } from "./seam-differences.js";

const LABEL_WIDTH = 10;
const MAX_CODE_WIDTH = 112;
const MAX_SCENARIO_WIDTH = 50;
const MAX_CODE_ROWS = 120;

/** The mark is on a line's first row, and its other rows are indented. */
function codeCell(line: CodeLine | undefined, mark: string, width: number): string[] {
  if (!line) return [];
  const [first = "", ...more] = wrap(line.text, width - 4);
  return [`${line.changed ? mark : " "} ${first}`, ...more.map((text) => `    ${text}`)];
}

function seamText({ seam, code }: SeamDifference, names: readonly string[], width: number): string {
  const side = Math.min((width - 3) >> 1, MAX_CODE_WIDTH);
  const rows = aligned(code);
  const cells = [
    names.map((name) => wrap(`  ${name}`, side)),
    ...rows
      .slice(0, MAX_CODE_ROWS)
      .map(([left, right]) => [codeCell(left, "-", side), codeCell(right, "+", side)]),
  ];
  const lines = cells.flatMap(([left = [], right = []]) =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
      `${(left[row] ?? "").padEnd(side)} │ ${right[row] ?? ""}`.trimEnd(),
    ),
  );
  lines.splice(
    Math.max(...(cells[0] ?? []).map(({ length }) => length)),
    0,
    `${"─".repeat(side)}─┼─${"─".repeat(side)}`,
  );
  const more = rows.length - MAX_CODE_ROWS;
  if (more > 0) lines.push(`… ${counted(more, "more line")}. --html shows them all.`);
  return [`Seam ${seam}`, "", ...lines].join("\n");
}

/** Each scenario with its first differing step, then what each variant does there and how it ends. */
function scenariosText({ parting, pair }: Difference, width: number): string {
  const side = Math.min((width - 6) >> 1, MAX_SCENARIO_WIDTH);
  const row = (cells: readonly string[]): string => columns([["", ...cells]], [2, side, side]);
  const entries = parting.flatMap((one) => {
    const [step, ...cells] = firstDifference(one);
    const endings = one.outcomes.map((outcome, index) => `${cells[index]}\n→ ${outcome}`.trimStart());
    return [...wrap(`${one.scenario.name}, ${step}`, width), row(endings)];
  });
  return [row(pair.map(({ name }) => name)), ...entries].join("\n");
}

export function describeDifference(difference: Difference, width: number): string {
  const { story, pair, seams, parting } = difference;
  const names = pair.map(({ name }) => name);
  const paragraph = (text: string): string => wrap(text, width).join("\n");
  return [
    ...[story.title, ...story.paragraphs].map(paragraph),
    story.facts.length > 0 && columns(story.facts, [LABEL_WIDTH, width - LABEL_WIDTH - 2]),
    paragraph(seamsSummary(difference)),
    ...seams.map((seam) => seamText(seam, names, width)),
    paragraph(scenariosSummary(difference)),
    parting.length > 0 && scenariosText(difference, width),
  ]
    .filter(Boolean)
    .join("\n\n");
}
