import { gunzipSync, strFromU8, strToU8 } from "fflate";
import type { Drawing } from "../src/drawing.js";
import { find } from "./dom.js";
import { onSelection } from "./selection.js";
import { firstTaskIn, placeOf, taskOnNextExecutor } from "./task-places.js";
import { TimelineView } from "./timeline-view.js";
import { hideTooltip } from "./tooltip.js";
import { around, lengthOf, middleOf, narrowed, type Range } from "./viewport.js";

/** Times are kept to 0.01, so a shorter range would show no more. */
const LEAST_TIME_RANGE = 0.01;
/** A page's first timelines are drawn at once, and the rest when they come this near to the screen. */
const ALWAYS_DRAWN = 24;
const NEAR_PIXELS = 3000;
let timelinesMade = 0;
const ZOOM_FACTOR = 2;
/** Rows are magnified until a task is this many pixels high. */
const READABLE_HEIGHT = 14;
const PRINT_SCALE = 2;

/** Synchronous, so that a screenshot or a print taken as the page loads has its pictures. */
function unpack(figure: HTMLElement): Drawing {
  return JSON.parse(strFromU8(gunzipSync(strToU8(atob(find(figure, "script").textContent), true))));
}

const buttonOf = ({ figure }: TimelineView, name: "in" | "out" | "all"): HTMLButtonElement =>
  find(figure, `button[name=${name}]`);

/** The timelines of a group share their range of time. Each has its own range of executors. */
export class TimelineGroup {
  private readonly views: TimelineView[];
  private readonly allTimes: Range;
  private times: Range;

  constructor(group: HTMLElement) {
    const figures = [...group.querySelectorAll<HTMLElement>(".timeline")];
    this.views = figures.map((figure) => new TimelineView(figure, unpack(figure)));
    this.times = this.allTimes = [0, Number(group.dataset.end)];
    for (const view of this.views) {
      if (timelinesMade++ < ALWAYS_DRAWN) view.nearScreen = true;
      else this.drawWhenNear(view);
      this.listen(view);
    }
    this.draw();
  }

  draw(): void {
    for (const view of this.views) {
      const showsAll = this.times === this.allTimes && view.rows === view.allRows;
      buttonOf(view, "out").disabled = buttonOf(view, "all").disabled = showsAll;
      view.draw(this.times);
    }
  }

  drawForPaper(): void {
    for (const view of this.views) view.paint(this.times, PRINT_SCALE);
  }

  private drawWhenNear(view: TimelineView): void {
    const setNear = (near: boolean): void => {
      if (near === view.nearScreen) return;
      view.nearScreen = near;
      view.draw(this.times);
    };
    const nearing = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: `${NEAR_PIXELS}px`,
    });
    nearing.observe(view.plot);
    // A key can jump here before the observer has looked.
    view.plot.addEventListener("focus", () => setNear(true));
  }

  private listen(view: TimelineView): void {
    const { plot, drawing } = view;
    const last = drawing.tasks.start.length - 1;
    const magnify = (): void => this.zoom(view, 1 / ZOOM_FACTOR);
    const reduce = (): void => this.zoom(view, ZOOM_FACTOR);
    const reset = (): void => this.reset();
    const move = (next: (task: number) => number) => (): void => {
      const task =
        view.chosen === undefined
          ? firstTaskIn(drawing, { times: this.times, rows: view.rows })
          : next(view.chosen);
      if (task !== undefined) this.reveal(view, Math.min(Math.max(task, 0), last));
    };
    const keys: Record<string, () => void> = {
      ArrowLeft: move((task) => task - 1),
      ArrowRight: move((task) => task + 1),
      ArrowUp: move((task) => taskOnNextExecutor(drawing, task, -1)),
      ArrowDown: move((task) => taskOnNextExecutor(drawing, task, 1)),
      Home: move(() => 0),
      End: move(() => last),
      "+": magnify,
      "=": magnify,
      Enter: magnify,
      "-": reduce,
      Escape: reset,
    };
    plot.addEventListener("keydown", (event) => {
      const action = keys[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
      view.nameChosen();
    });
    plot.addEventListener("focus", () => {
      if (!plot.matches(":focus-visible")) return;
      move((task) => task)();
      view.nameChosen();
    });
    plot.addEventListener("dblclick", reset);
    buttonOf(view, "in").addEventListener("click", magnify);
    buttonOf(view, "out").addEventListener("click", reduce);
    buttonOf(view, "all").addEventListener("click", reset);
    onSelection(plot, (across, down) =>
      this.show(view, narrowed(this.times, across), narrowed(view.rows, down)),
    );
  }

  private show(view: TimelineView, times: Range, rows: Range): void {
    if (lengthOf(times) < LEAST_TIME_RANGE) return;
    this.times = times;
    view.rows = rows;
    hideTooltip();
    this.draw();
  }

  private reset(): void {
    this.times = this.allTimes;
    for (const view of this.views) view.rows = view.allRows;
    this.draw();
  }

  /** About the chosen task, or else the middle. */
  private zoom(view: TimelineView, factor: number): void {
    const task = view.chosen === undefined ? undefined : placeOf(view.drawing, view.chosen);
    const { times, rows } = task ?? { times: this.times, rows: view.rows };
    const taskHeight = ((task ? lengthOf(task.rows) : 1) / lengthOf(view.rows)) * view.plot.clientHeight;
    const rowFactor = factor < 1 && taskHeight >= READABLE_HEIGHT ? 1 : factor;
    this.show(
      view,
      around(middleOf(times), lengthOf(this.times) * factor, this.allTimes),
      around(middleOf(rows), lengthOf(view.rows) * rowFactor, view.allRows),
    );
  }

  /** Chooses a task, and moves the view to it if it is out of sight. */
  private reveal(view: TimelineView, task: number): void {
    const { times, rows } = placeOf(view.drawing, task);
    const following = (place: Range, shown: Range, limits: Range): Range => {
      const middle = middleOf(place);
      return middle >= shown[0] && middle <= shown[1] ? shown : around(middle, lengthOf(shown), limits);
    };
    const next = [
      following(times, this.times, this.allTimes),
      following(rows, view.rows, view.allRows),
    ] as const;
    view.choose(task);
    if (next[0] !== this.times || next[1] !== view.rows) this.show(view, ...next);
  }
}
