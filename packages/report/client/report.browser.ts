import { gunzipSync, strFromU8, strToU8 } from "fflate";
import type { Drawing } from "../src/drawing.js";
import { find } from "./dom.js";
import { onSelection } from "./selection.js";
import { TimelineView } from "./timeline-view.js";
import { narrowed, type Range } from "./viewport.js";

/** Times are kept to 0.01, so a shorter range would show no more. */
const LEAST_TIME_RANGE = 0.01;
const NEAR_PIXELS = 3000;

/** Synchronous, so that a screenshot or a print taken as the page loads has its pictures. */
function unpack(figure: HTMLElement): Drawing {
  return JSON.parse(strFromU8(gunzipSync(strToU8(atob(find(figure, "script").textContent), true))));
}

/** The timelines of a group share their range of time. Each has its own range of executors. */
function showGroup(group: HTMLElement): void {
  const figures = [...group.querySelectorAll<HTMLElement>(".timeline")];
  const views = figures.map((figure) => new TimelineView(figure, unpack(figure)));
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
    const setNear = (near: boolean): void => {
      if (near === view.nearScreen) return;
      view.nearScreen = near;
      view.draw(times);
    };
    setNear(view.plot.getBoundingClientRect().top < NEAR_PIXELS);
    const nearing = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: `${NEAR_PIXELS}px`,
    });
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

for (const group of document.querySelectorAll<HTMLElement>(".timelines")) showGroup(group);
