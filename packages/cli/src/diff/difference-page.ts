import { type Block, type Cell, renderPage, type Section } from "@stagelab/report";
import { playRun } from "../runs/play-run.js";
import { runsSection } from "../runs/runs-section.js";
import { StepTimeline } from "../runs/step-timeline.js";
import { printable } from "../terminal.js";
import { aligned } from "./align.js";
import { type Difference, firstDifference, scenariosSummary, seamsSummary } from "./difference.js";

const paragraph = (text: string): Block => ({ kind: "paragraph", text: printable(text) });

function scenarioTable({ parting, pair }: Difference): Block {
  const rows = parting.map((one): Cell[] => {
    const [step, ...cells] = firstDifference(one);
    const outcomes = one.outcomes.map(
      (text, side): Cell => ({ text, detail: cells[side], tone: one.runs[side]?.violation && "bad" }),
    );
    return [one.scenario.name, step, ...outcomes];
  });
  return {
    kind: "table",
    columns: ["Scenario", "First differing step", ...pair.map(({ name }) => name)],
    labels: 2,
    rows,
  };
}

export function differencePage(difference: Difference): string {
  const { story, pair, seams, parting } = difference;
  const titles = [pair[0].name, pair[1].name] as const;
  const summary = [
    ...story.paragraphs,
    ...story.facts.map((fact) => fact.join(": ")),
    `${seamsSummary(difference)} ${scenariosSummary(difference)}`,
  ];
  const sections: Section[] = [
    { heading: "Summary", blocks: summary.map(paragraph) },
    ...seams.map(
      ({ seam, code }): Section => ({
        heading: `Seam ${seam}`,
        blocks: [{ kind: "codePair", titles, lines: aligned(code) }],
      }),
    ),
  ];
  if (parting.length > 0) sections.push({ heading: "Where they part", blocks: [scenarioTable(difference)] });
  for (const { scenario, runs } of parting) {
    const timelines = pair.map((variant) => {
      const timeline = new StepTimeline(scenario);
      playRun(scenario, variant, { watchers: [timeline] });
      return timeline;
    });
    sections.push(runsSection(scenario, runs, timelines));
  }
  return renderPage({ title: printable(story.title), subtitle: printable(titles.join(" and ")), sections });
}
