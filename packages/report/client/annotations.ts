import type { Drawing } from "../src/drawing.js";
import { formatCount } from "../src/format.js";
import { decimalInterval, formatMoment, timeTicks } from "../src/time-axis.js";
import type { Marker } from "../src/timeline.js";
import { addDiv, find } from "./dom.js";
import { addTooltip } from "./tooltip.js";
import type { Viewport } from "./viewport.js";

/** Sizes in pixels. */
const TICK_GAP = 100;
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
  return rest > 0 ? [...lines, `and ${formatCount(rest)} more`] : lines;
}

/** One strip of flags for a kind of marker. A flag's label goes to the side that has room for it. */
function drawFlags(strip: HTMLElement, drawing: Drawing, clusters: readonly Cluster[], width: number): void {
  clusters.forEach((cluster, index) => {
    const { x, markers } = cluster;
    const after = (clusters[index + 1]?.x ?? width) - x;
    const flipped = index === 0 && after < MARKER_LABEL.comfortable && x > after;
    const room = Math.max(flipped ? x : after, MARKER_GAP);
    const flag = flipped
      ? addDiv(strip, "marker flipped", { right: width - x, "max-width": room })
      : addDiv(strip, "marker", { left: x, "max-width": room });
    if (room >= MARKER_LABEL.least) {
      const more = markers.length > 1 ? `, and ${formatCount(markers.length - 1)} more` : "";
      flag.appendChild(document.createElement("span")).textContent = markers[0].label + more;
    }
    addTooltip(flag, () => describeCluster(drawing, cluster));
  });
}

function drawMarkers(strips: HTMLElement, overlay: HTMLElement, drawing: Drawing, view: Viewport): void {
  for (const kind of new Set(drawing.markers.map((marker) => marker.kind))) {
    const markers = drawing.markers.filter((marker) => marker.kind === kind);
    const clusters = clustered(markers, view);
    drawFlags(addDiv(strips, kind), drawing, clusters, view.width);
    if (clusters.length <= MAX_LINES)
      for (const { x } of clusters) addDiv(overlay, `moment ${kind}`, { left: x });
    const shown = clusters.flatMap((cluster) => cluster.markers);
    if (shown.length > MAX_SITES) continue;
    for (const { time, executor } of shown) {
      if (executor === undefined) continue;
      addDiv(overlay, `site ${kind}`, { left: view.x(time), top: view.y(executor + 0.5) });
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

/** Everything in a timeline but its bars: the axes, the markers and the hang. */
export function drawAnnotations(figure: HTMLElement, drawing: Drawing, view: Viewport): void {
  const emptied = (selector: string) => {
    const part = find(figure, selector);
    part.replaceChildren();
    return part;
  };
  const overlay = emptied(".overlay");
  drawExecutors(emptied(".executors"), overlay, drawing, view);
  drawMarkers(emptied(".markers"), overlay, drawing, view);
  const axis = emptied(".axis");
  for (const { time, label } of timeTicks(drawing, ...view.times, view.width / TICK_GAP)) {
    addDiv(axis, "", { left: view.x(time) }).textContent = label;
  }
  if (drawing.hang) find(figure, ".hang").style.left = `${Math.max(view.x(drawing.hang.since), 0)}px`;
}
