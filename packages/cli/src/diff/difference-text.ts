import type { CodeLine } from "@stagelab/report";
import { columns, wrap } from "../layout.js";
import { sideBySide } from "../runs/runs-text.js";
import { aligned } from "./align.js";
import {
  type Code,
  codeSections,
  type Difference,
  firstDifference,
  scenariosSummary,
  seamsSummary,
} from "./difference.js";

const LABEL_WIDTH = 10;
const MAX_CODE_WIDTH = 114;
const MAX_SCENARIO_WIDTH = 50;

/** The mark is on a line's first row, and its other rows are indented. */
function codeCell(line: CodeLine | undefined, mark: string, width: number): string[] {
  if (!line) return [];
  const room = Math.max(0, width - 4 - line.text.search(/\S|$/));
  // A call or a path that is wider than the column breaks after its punctuation, not inside a name.
  const breakable = line.text.replace(/\S+/g, (word) =>
    word.length > room ? word.slice(0, room).replace(/.*[(./]/, "$& ") + word.slice(room) : word,
  );
  const [first = "", ...more] = wrap(breakable, width - 4);
  return [`${line.changed ? mark : " "} ${first}`, ...more.map((text) => `    ${text}`)];
}

function codeText(code: Code, { pair }: Difference, width: number): string {
  const side = Math.min((width - 3) >> 1, MAX_CODE_WIDTH);
  const rows = (left: readonly string[], right: readonly string[]): string[] =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
      `${(left[row] ?? "").padEnd(side)} │ ${right[row] ?? ""}`.trimEnd(),
    );
  return [
    ...rows(wrap(`  ${pair[0].name}`, side), wrap(`  ${pair[1].name}`, side)),
    `${"─".repeat(side)}─┼─${"─".repeat(side)}`,
    ...aligned(code).flatMap(([left, right]) => rows(codeCell(left, "-", side), codeCell(right, "+", side))),
  ].join("\n");
}

/** Each scenario with its first differing step, then what each variant does there and how it ends. */
function partingsText({ parting, pair }: Difference, width: number): string {
  const side = Math.min((width - 6) >> 1, MAX_SCENARIO_WIDTH);
  const row = (cells: readonly string[]): string => columns([["", ...cells]], [2, side, side]);
  const entries = parting.flatMap((one) => {
    const [step, ...cells] = firstDifference(one);
    const endings = one.outcomes.map((outcome, index) => `${cells[index]}\n→ ${outcome}`.trimStart());
    return [...wrap(`${one.scenario.name}, ${step}`, width), row(endings)];
  });
  return parting.length > 0 ? [row(pair.map(({ name }) => name)), ...entries].join("\n") : "";
}

/** For a fault, the code comes first, and then one scenario. For two variants, where they part comes first. */
export function describeDifference(difference: Difference, width: number, full: boolean): string {
  const { fault, story, parting } = difference;
  const paragraph = (text: string): string => wrap(text, width).join("\n");
  const code = [
    paragraph(seamsSummary(difference)),
    ...codeSections(difference).flatMap(({ heading, code }) => [
      !fault && heading,
      codeText(code, difference, width),
    ]),
  ];
  const scenarios = [
    paragraph(
      scenariosSummary(difference) +
        (fault && parting[1] ? " This is the shortest that shows the fault." : ""),
    ),
    fault && parting[0] && sideBySide(parting[0].scenario, parting[0].runs, width),
    (full || !fault) && partingsText(difference, width),
  ];
  return [
    ...[story.title, ...story.paragraphs].map(paragraph),
    ...(fault ? [...code, ...scenarios] : [...scenarios, ...code]),
    columns(story.facts, [LABEL_WIDTH, width - LABEL_WIDTH - 2]),
    !full &&
      paragraph(`--full shows the whole files${fault && parting[1] ? ", and the other scenarios" : ""}.`),
  ]
    .filter(Boolean)
    .join("\n\n");
}
