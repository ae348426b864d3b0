import { formatCount } from "@stagelab/scheduler";
import { SECOND } from "./format.js";
import { type Html, html } from "./html.js";
import type { Series } from "./page.js";
import { seriesColor } from "./palette.js";

const WIDTH = 640;
const HEIGHT = 340;
const PLOT = { left: 70, right: WIDTH - 30, top: 12, bottom: HEIGHT - 44 };
const MIN_TICK_GAP = 60;

function logScale(low: number, high: number, from: number, to: number): (value: number) => number {
  return (value) => Math.round(from + ((to - from) * Math.log(value / low)) / Math.log(high / low));
}

function formatTime(ms: number): string {
  const [amount, unit] = ms < SECOND ? [ms, "ms"] : [ms / SECOND, "s"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

export function renderGrowth(allSeries: readonly Series[]): Html {
  // A logarithmic axis has no place for zero.
  const series = allSeries.map((each, index) => ({
    ...each,
    color: seriesColor(index, Math.floor(index / 6)),
    points: each.points.filter(({ tasks, ms }) => tasks > 0 && ms > 0).sort((a, b) => a.tasks - b.tasks),
  }));
  const points = series.flatMap((each) => each.points);
  if (points.length === 0) return html`<p class="muted">Nothing was timed.</p>`;

  const sizes = [...new Set(points.map(({ tasks }) => tasks))].sort((a, b) => a - b);
  const x = logScale(Math.min(...sizes) / 1.15, Math.max(...sizes) * 1.15, PLOT.left, PLOT.right);
  const exponents = points.map(({ ms }) => Math.log10(ms));
  const lowest = Math.floor(Math.min(...exponents));
  const highest = Math.floor(Math.max(...exponents)) + 1;
  const y = logScale(10 ** lowest, 10 ** highest, PLOT.bottom, PLOT.top);

  const decades = Array.from({ length: highest - lowest + 1 }, (_, index) => 10 ** (lowest + index));
  const timeTicks = decades.map(
    (ms) => html`<path class="grid" d="M${PLOT.left} ${y(ms)}H${PLOT.right}"/>
<text x="${PLOT.left - 8}" y="${y(ms) + 4}" text-anchor="end">${formatTime(ms)}</text>`,
  );
  const sizeTicks: Html[] = [];
  let labelled = Number.NEGATIVE_INFINITY;
  for (const tasks of sizes) {
    if (x(tasks) - labelled < MIN_TICK_GAP) continue;
    labelled = x(tasks);
    sizeTicks.push(html`<path class="grid" d="M${labelled} ${PLOT.top}V${PLOT.bottom}"/>
<text x="${labelled}" y="${PLOT.bottom + 18}" text-anchor="middle">${formatCount(tasks)}</text>`);
  }
  const lines = series.map(({ name, color, points: own }) => {
    const dots = own.map(
      ({ tasks, ms }) => html`<circle cx="${x(tasks)}" cy="${y(ms)}" r="4">
<title>${name}: ${formatTime(ms)} for ${formatCount(tasks)} tasks</title></circle>`,
    );
    return html`<g style="color:${color}">
<polyline points="${own.map(({ tasks, ms }) => `${x(tasks)},${y(ms)} `)}"/>${dots}</g>`;
  });
  // The legend runs in the order in which the lines end.
  const entries = series
    .toSorted((a, b) => (b.points.at(-1)?.ms ?? 0) - (a.points.at(-1)?.ms ?? 0))
    .map(({ name, detail, color, points: own }) => {
      const values = own.map(({ tasks, ms }) => html`<span>${formatCount(tasks)}: ${formatTime(ms)}</span> `);
      return html`<li><i style="background:${color}"></i>${name} <small>${detail}</small><small class="values">${values}</small></li>`;
    });
  return html`<figure class="growth">
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Time against tasks, on logarithmic axes">
${timeTicks}${sizeTicks}${lines}
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 4}" text-anchor="middle">tasks (both axes are logarithmic)</text>
</svg>
<ul class="legend">${entries}</ul>
</figure>`;
}
