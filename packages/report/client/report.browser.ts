import type { Drawing } from "../src/drawing.js";
import { find } from "./dom.js";
import { onSelection } from "./selection.js";
import { TimelineView } from "./timeline-view.js";
import { narrowed, type Range } from "./viewport.js";

/** Times are kept to 0.01, so a shorter range would show no more. */
const LEAST_TIME_RANGE = 0.01;

function unpack(figure: HTMLElement): Promise<Drawing> {
  const binary = atob(find(figure, "script").textContent);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** The timelines of a group share their range of time. Each has its own range of executors. */
async function showGroup(group: HTMLElement): Promise<void> {
  const figures = [...group.querySelectorAll<HTMLElement>(".timeline")];
  const views = await Promise.all(
    figures.map(async (figure) => new TimelineView(figure, await unpack(figure))),
  );
  const showAll = find(group, "button");
  const allTimes: Range = [0, Number(group.dataset.end)];
  let times = allTimes;

  function draw(): void {
    showAll.hidden = times === allTimes;
    for (const view of views) view.draw(times);
  }

  function reset(): void {
    times = allTimes;
    for (const view of views) view.rows = view.allRows;
    draw();
  }

  for (const view of views) {
    const nearing = new IntersectionObserver(
      (entries) => {
        view.nearScreen = entries.at(-1)?.isIntersecting ?? false;
        view.draw(times);
      },
      { rootMargin: "3000px" },
    );
    nearing.observe(view.plot);
    view.plot.addEventListener("dblclick", reset);
    onSelection(view.plot, (across, down) => {
      const selected = narrowed(times, across);
      if (selected[1] - selected[0] < LEAST_TIME_RANGE) return;
      times = selected;
      view.rows = narrowed(view.rows, down);
      draw();
    });
  }
  showAll.addEventListener("click", reset);
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}

for (const group of document.querySelectorAll<HTMLElement>(".timelines")) void showGroup(group);
