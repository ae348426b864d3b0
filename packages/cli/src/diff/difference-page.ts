import { type Block, type Cell, renderPage, type Section } from "@stagelab/report";
import { playRun } from "../runs/play-run.js";
import { runsSection } from "../runs/runs-section.js";
import { StepTimeline } from "../runs/step-timeline.js";
import { printable } from "../terminal.js";
import { aligned } from "./align.js";
import {
  codeSections,
  type Difference,
  firstDifference,
  scenariosSummary,
  seamsSummary,
} from "./difference.js";

function partingsSection(difference: Difference): Section {
  const rows = difference.parting.map((one): Cell[] => {
    const [step, ...cells] = firstDifference(one);
    const outcomes = one.outcomes.map(
      (text, side): Cell => ({ text, detail: cells[side], tone: one.runs[side]?.violation && "bad" }),
    );
    return [{ text: one.scenario.name, linked: true }, step, ...outcomes];
  });
  const columns = ["Scenario", "First differing step", ...difference.pair.map(({ name }) => printable(name))];
  const blocks: Block[] = [{ kind: "paragraph", text: scenariosSummary(difference) }];
  if (rows.length > 0) blocks.push({ kind: "table", columns, labels: 2, rows });
  return { heading: "Where they part", blocks };
}

export function differencePage(difference: Difference): string {
  const { fault, story, pair, parting } = difference;
  const titles = [printable(pair[0].name), printable(pair[1].name)] as const;
  const summary = [
    ...story.paragraphs,
    story.facts.map((fact) => fact.join(": ")).join("\n"),
    seamsSummary(difference),
  ]
    .filter(Boolean)
    .map((text): Block => ({ kind: "paragraph", text, backticks: true }));
  const code = codeSections(difference).map(
    ({ heading, code }): Section => ({
      heading,
      blocks: [{ kind: "codePair", titles, lines: aligned(code) }],
    }),
  );
  const partings = partingsSection(difference);
  const listed = [
    { heading: "Summary", blocks: summary },
    ...(fault ? [...code, partings] : [partings, ...code]),
  ];
  // The table of partings links to these, so the contents need not.
  const scenarios = parting.map(({ scenario, runs }) => {
    const timelines = pair.map((variant) => {
      const timeline = new StepTimeline(scenario);
      playRun(scenario, variant, { watchers: [timeline] });
      return timeline;
    });
    return runsSection(scenario, runs, timelines);
  });
  return renderPage({
    title: printable(story.title),
    subtitle: fault && titles.join(" and "),
    contents: listed.map(({ heading }) => heading),
    sections: [...listed, ...scenarios],
  });
}
