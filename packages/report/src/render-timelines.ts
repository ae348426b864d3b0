import { gzipSync } from "node:zlib";
import { counted, formatCount, InputError } from "@stagelab/scheduler";
import { type Drawing, toDrawing } from "./drawing.js";
import { type Html, html } from "./html.js";
import { OUTCOME_LABELS, taskColor } from "./palette.js";
import { TASK_OUTCOMES, type Timeline } from "./timeline.js";

const MAX_TASKS = 5_000_000;
const MAX_LEGEND_STAGES = 12;
/** The least share of the time axis that a hang takes, if it has no end. */
const HANG_SHARE = 0.26;

function axisEnd(timelines: readonly Timeline[]): number {
  const ends = timelines.map(({ end, hang }) =>
    Math.max(end * 1.02, hang && hang.until === undefined ? hang.since / (1 - HANG_SHARE) : 0),
  );
  return Math.max(...ends) || 1;
}

function plotHeight({ lanes, executors }: Drawing): number {
  const band = Math.min(Math.max(lanes * 18, 26), 110);
  return Math.min(Math.max(band * executors.length, 88), 240);
}

function legendEntry(color: string, label: string, count: number): Html {
  return html`<li><i style="background:${color}"></i>${label} <small>(${formatCount(count)})</small></li>`;
}

function legend({ groups }: Drawing): Html {
  const successes = groups
    .filter(({ outcome }) => outcome === "succeeded")
    .sort((a, b) => a.stage - b.stage || a.attempt - b.attempt);
  const entries = successes
    .slice(0, MAX_LEGEND_STAGES)
    .map(({ stage, attempt, outcome, count }) =>
      legendEntry(taskColor(outcome, stage, attempt), `stage ${stage}.${attempt}`, count),
    );
  if (successes.length > entries.length) {
    entries.push(html`<li>and ${formatCount(successes.length - entries.length)} more</li>`);
  }
  for (const outcome of TASK_OUTCOMES.filter((each) => each !== "succeeded")) {
    const count = groups.reduce((sum, group) => sum + (group.outcome === outcome ? group.count : 0), 0);
    if (count > 0) entries.push(legendEntry(taskColor(outcome, 0, 0), OUTCOME_LABELS[outcome], count));
  }
  return html`<ul class="legend">${entries}</ul>`;
}

function checkedDrawing(timeline: Timeline): Drawing {
  const count = timeline.tasks.start.length;
  if (count > MAX_TASKS) {
    throw new InputError(
      `${timeline.title}: a timeline can show ${formatCount(MAX_TASKS)} tasks, and this has ${formatCount(count)}`,
    );
  }
  return toDrawing(timeline);
}

function renderTimeline(drawing: Drawing): Html {
  const { title, summary, hang, tone, tasks, executors } = drawing;
  const packed = gzipSync(JSON.stringify(drawing), { level: 3 }).toString("base64");
  const description = `${title}: ${counted(tasks.start.length, "task")} on ${counted(executors.length, "executor")}`;
  return html`<figure class="timeline">
<figcaption><strong>${title}</strong> <span class="${hang ? "bad" : tone}">${summary}</span></figcaption>
<div class="executors"></div>
<div class="plot" style="height:${plotHeight(drawing)}px" tabindex="0" role="application" aria-label="${description}. Arrow keys name each task.">
<canvas></canvas><div class="overlay"></div><div class="cursor" hidden></div>
${hang && html`<div class="hang"><p><strong>Hung</strong><span>${hang.label}</span></p></div>`}
</div>
<div class="markers"></div>
<div class="axis"></div>
${hang && html`<p class="hang-note"><strong class="bad">Hung:</strong> ${hang.label}</p>`}
<div class="footer">${legend(drawing)}
<div class="zoom"><button type="button" name="all" aria-disabled="true">Show all</button><button type="button" name="out" aria-label="Zoom out" aria-disabled="true">−</button><button type="button" name="in" aria-label="Magnify">+</button></div></div>
<script type="application/gzip">${packed}</script>
</figure>`;
}

export function renderTimelines(timelines: readonly Timeline[]): Html {
  const drawings = timelines.map(checkedDrawing);
  const lanes = Math.max(...drawings.map((drawing) => drawing.lanes));
  return html`<div class="timelines" data-end="${axisEnd(timelines)}">
${drawings.map((drawing) => renderTimeline({ ...drawing, lanes }))}
<p class="hint">A row is an executor and a bar is a task.
<span>To name a task, point, tap, or use the arrow keys. To magnify, drag or press +; then drag to move.</span></p>
</div>`;
}
