import type { Block, Section, Series } from "@stagelab/report";
import { formatCount } from "@stagelab/scheduler";
import { fitExponent, pointsOf } from "../results/growth.js";
import { type BenchRun, distinct, hasOutcome, type Result } from "../results/results.js";
import { type Effort, measureCase, recordTimeline } from "../runner/case-request.js";
import { faultsShownBy, findWorkload } from "../workloads/catalog.js";
import { EFFECTS_TITLE } from "./effects-table.js";
import { describeMachine } from "./format.js";
import type { Table } from "./table.js";

/** Of the one size that was run. At these the quadratic variants add little to the run's time. */
const CHART_FRACTIONS = [1 / 16, 1 / 8];
const MAX_TIMELINE_TASKS = 200_000;

/** The run's first variant, which is the baseline by default, and the one to set against it. */
function contrast(results: readonly Result[], fix: string): Result[] {
  const [first, ...others] = results;
  const second = others.find(({ variant }) => variant === fix) ?? others.at(-1);
  return [first, second].filter((result) => result !== undefined);
}

async function chartSection(results: readonly Result[], effort: Effort): Promise<Section[]> {
  const measured = results.filter(({ workload, outcome }) => workload === "submit" && outcome === "finished");
  if (distinct(measured.map(({ tasks }) => tasks)).length === 1) {
    for (const { workload, variant, tasks } of contrast(measured, "fix-pending-tasks")) {
      for (const smaller of distinct(CHART_FRACTIONS.map((fraction) => Math.floor(tasks * fraction)))) {
        if (smaller === 0) continue;
        measured.push(await measureCase({ workload, variant, tasks: smaller }, effort));
      }
    }
  }
  const series = distinct(measured.map(({ variant }) => variant)).flatMap((name): Series[] => {
    const points = pointsOf(measured, "submit", name);
    return points.length < 2 ? [] : [{ name, detail: `exponent ${fitExponent(points).toFixed(2)}`, points }];
  });
  return series.length === 0
    ? []
    : [{ heading: "Time to submit a stage", blocks: [{ kind: "growth", series }] }];
}

async function timelineSection(results: readonly Result[], effort: Effort): Promise<Section[]> {
  const runs = results.filter(
    ({ workload, outcome }) => workload === "executor-loss" && hasOutcome({ outcome }),
  );
  const largest = runs.at(-1)?.tasks;
  if (largest === undefined) return [];
  const tasks = Math.min(largest, MAX_TIMELINE_TASKS);
  const pair = contrast(
    runs.filter((result) => result.tasks === largest),
    "fix-finished-partitions",
  );
  const replies = await Promise.all(pair.map((result) => recordTimeline({ ...result, tasks }, effort)));
  const blocks: Block[] = [
    {
      kind: "paragraph",
      text: `An executor dies when a stage of ${formatCount(tasks)} tasks is 42% done. Time is virtual.`,
    },
    { kind: "timelines", timelines: replies.flatMap((reply) => (reply.ok ? [reply.value] : [])) },
  ];
  for (const reply of replies) {
    if (!reply.ok) blocks.push({ kind: "paragraph", text: `A timeline is missing: ${reply.reason}` });
  }
  for (const { variant, outcome, detail } of tasks === largest ? pair : []) {
    if (outcome === "hung") blocks.push({ kind: "preformatted", text: `${variant}:\n${detail}` });
  }
  return [{ heading: "Executors during executor-loss", blocks }];
}

function tableSection({ title, columns, labels, rows, figures, notes }: Table): Section {
  const blocks: Block[] = [{ kind: "table", columns, labels, rows, align: figures ? "right" : "left" }];
  if (notes.length > 0) blocks.push({ kind: "paragraph", text: notes.join(" ") });
  return { heading: title, blocks };
}

function workloadsSection(results: readonly Result[]): Section {
  const rows = distinct(results.map(({ workload }) => workload)).map((name) => [
    name,
    findWorkload(name)?.summary ?? "",
    faultsShownBy(name)
      .map(({ id, title }) => `${id}: ${title}`)
      .join(". "),
  ]);
  return {
    heading: "Workloads",
    blocks: [{ kind: "table", columns: ["workload", "what it does", "the fault that it shows"], rows }],
  };
}

/** One self-contained page. It makes the few extra runs that its pictures need. */
export async function htmlReport(
  { machine, results }: BenchRun,
  tables: readonly Table[],
  effort: Effort = {},
): Promise<string> {
  const chart = await chartSection(results, effort);
  const timelines = await timelineSection(results, effort);
  const effects = tables.filter(({ title }) => title === EFFECTS_TITLE).map(tableSection);
  const outcomes = tables
    .filter(({ title, figures }) => !figures && title !== EFFECTS_TITLE)
    .map(tableSection);
  const costs = tables.filter(({ figures }) => figures).map(tableSection);
  const { renderPage } = await import("@stagelab/report");
  return renderPage({
    title: "stagelab bench",
    subtitle: describeMachine(machine),
    sections: [...effects, ...outcomes, ...timelines, ...chart, ...costs, workloadsSection(results)],
  });
}
