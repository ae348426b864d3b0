import type { Drawing } from "../src/drawing.js";
import { decimalInterval, formatMoment, timeTicks } from "../src/time-axis.js";
import type { Hang, Marker } from "../src/timeline.js";
import { addDiv, find } from "./dom.js";
import { addTooltip, showTooltipBelow } from "./tooltip.js";
import { lengthOf, type Range, type Viewport } from "./viewport.js";

/** Sizes in pixels. */
const TICK_GAP = { steps: 60, clock: 100 };
const HANG_WIDTH = { forWord: 56, forLabel: 220 };
const NAME_GAP = 20;
const MARKER_GAP = 12;
const MARKER_LABEL = { least: 70, comfortable: 240 };
/** Past these counts, lines and dots would hide the tasks. */
const MAX_LINES = 12;
const MAX_SITES = 50;
const MAX_TOOLTIP_MARKERS = 8;

interface Cluster {
  readonly x: number;
  readonly markers: [Marker, ...Marker[]];
}

function clustered(markers: readonly Marker[], view: Viewport): Cluster[] {
  const clusters: Cluster[] = [];
  for (const marker of markers.toSorted((a, b) => a.time - b.time)) {
    const x = view.x(marker.time);
    if (x < 0 || x > view.width) continue;
    const last = clusters.at(-1);
    if (last && x - last.x < MARKER_GAP) last.markers.push(marker);
    else clusters.push({ x, markers: [marker] });
  }
  return clusters;
}

function describeCluster(drawing: Drawing, { markers }: Cluster): string[] {
  const lines = markers
    .slice(0, MAX_TOOLTIP_MARKERS)
    .map(({ label, time }) => `${label} (${formatMoment(drawing, time)})`);
  const rest = markers.length - lines.length;
  return rest > 0 ? [...lines, `and ${rest} more`] : lines;
}

/** One strip of flags for a kind of marker. A flag's label goes to the side that has room for it. */
function drawFlags(strip: HTMLElement, drawing: Drawing, clusters: readonly Cluster[], view: Viewport): void {
  const { width } = view;
  clusters.forEach((cluster, index) => {
    const { x, markers } = cluster;
    const after = (clusters[index + 1]?.x ?? width) - x;
    const flipped = index === 0 && after < MARKER_LABEL.comfortable && x > after;
    const room = Math.max(flipped ? x : after, MARKER_GAP);
    const flag = flipped
      ? addDiv(strip, "marker flipped", { right: view.across(width - x), "max-width": view.across(room) })
      : addDiv(strip, "marker", { left: view.across(x), "max-width": view.across(room) });
    if (room >= MARKER_LABEL.least) {
      const more = markers.length > 1 ? `, and ${markers.length - 1} more` : "";
      flag.appendChild(document.createElement("span")).textContent = markers[0].label + more;
    }
    const describe = (): string[] => describeCluster(drawing, cluster);
    addTooltip(flag, describe);
    flag.tabIndex = 0;
    flag.addEventListener("focus", () => showTooltipBelow(flag, describe()));
  });
}

function drawMarkers(strips: HTMLElement, overlay: HTMLElement, drawing: Drawing, view: Viewport): void {
  for (const kind of new Set(drawing.markers.map((marker) => marker.kind))) {
    const markers = drawing.markers.filter((marker) => marker.kind === kind);
    const clusters = clustered(markers, view);
    drawFlags(addDiv(strips, kind), drawing, clusters, view);
    if (clusters.length <= MAX_LINES)
      for (const { x } of clusters) addDiv(overlay, `moment ${kind}`, { left: view.across(x) });
    const shown = clusters.flatMap((cluster) => cluster.markers);
    if (shown.length > MAX_SITES) continue;
    for (const { time, executor } of shown) {
      if (executor === undefined) continue;
      addDiv(overlay, `site ${kind}`, { left: view.across(view.x(time)), top: view.y(executor + 0.5) });
    }
  }
}

function drawExecutors(gutter: HTMLElement, overlay: HTMLElement, drawing: Drawing, view: Viewport): void {
  const every = decimalInterval(Math.max(NAME_GAP / (view.y(1) - view.y(0)), 1));
  for (let executor = Math.floor(view.rows[0]); executor < view.rows[1]; executor += every) {
    const [top, bottom] = [view.y(executor), view.y(executor + 1)];
    const name = addDiv(gutter, "", { top: (Math.max(top, 0) + Math.min(bottom, view.height)) / 2 });
    name.textContent = name.title = drawing.executors[executor] ?? "";
    if (every === 1 && top > 0) addDiv(overlay, "divider", { top: top - 1 });
  }
}

function drawAxis(axis: HTMLElement, drawing: Drawing, view: Viewport): void {
  const gap = drawing.unit === "steps" ? TICK_GAP.steps : TICK_GAP.clock;
  const to = Math.min(view.times[1], lastKnownTime(drawing));
  for (const { time, label } of timeTicks(drawing, view.times[0], to, view.x(to) / gap)) {
    const x = view.x(time);
    const text = addDiv(axis, "", { left: view.across(x) }).appendChild(document.createElement("span"));
    text.textContent = label;
    if (view.width - x < gap / 3) text.style.transform = "translateX(-85%)";
    else if (x < gap / 3) text.style.transform = "translateX(-30%)";
  }
}

/** A log's times end with the log. */
const lastKnownTime = ({ origin, end, hang }: Drawing): number =>
  origin === undefined ? Number.POSITIVE_INFINITY : Math.max(end, hang?.until ?? 0);

function drawHang(figure: HTMLElement, { since, until }: Hang, view: Viewport, allTimes: Range): void {
  const left = Math.max(view.x(since), 0);
  const right = until === undefined ? view.width : Math.min(view.x(until), view.width);
  const band = find(figure, ".hang");
  band.hidden = right < left;
  band.style.left = view.across(left);
  band.style.right = view.across(view.width - right);
  // The note under the plot does not come or go with the zoom, since that would move the buttons below it.
  const wholeWidth = (((until ?? allTimes[1]) - since) / lengthOf(allTimes)) * view.width;
  figure.classList.toggle("noted-hang", wholeWidth < HANG_WIDTH.forLabel);
  figure.classList.toggle("narrow-hang", right - left < HANG_WIDTH.forLabel);
  figure.classList.toggle("thin-hang", right - left < HANG_WIDTH.forWord);
}

/** Everything in a timeline but its bars: the axes, the markers and the hang. */
export function drawAnnotations(
  figure: HTMLElement,
  drawing: Drawing,
  view: Viewport,
  allTimes: Range,
): void {
  const emptied = (selector: string) => {
    const part = find(figure, selector);
    part.replaceChildren();
    return part;
  };
  const overlay = emptied(".overlay");
  drawExecutors(emptied(".executors"), overlay, drawing, view);
  drawMarkers(emptied(".markers"), overlay, drawing, view);
  drawAxis(emptied(".axis"), drawing, view);
  if (drawing.hang) drawHang(figure, drawing.hang, view, allTimes);
}
