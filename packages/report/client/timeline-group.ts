import { gunzipSync, strFromU8, strToU8 } from "fflate";
import type { Drawing } from "../src/drawing.js";
import { find } from "./dom.js";
import { onDrag, pan, selection } from "./drags.js";
import { firstTaskIn, isIn, nearestPoint, type Point, placeOf, taskOnNextExecutor } from "./task-places.js";
import { TimelineView } from "./timeline-view.js";
import { hideTooltip } from "./tooltip.js";
import { around, clamped, lengthOf, middleOf, narrowed, type Range } from "./viewport.js";

/** A shorter range would show no more, since times are kept to 0.01 ms and steps are whole. */
const LEAST_TIME_RANGE = { ms: 0.01, steps: 3 };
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
    this.times = this.allTimes = [0, Number(group.dataset.end)];
    this.views = figures.map((figure) => new TimelineView(figure, unpack(figure), this.allTimes));
    for (const view of this.views) {
      if (timelinesMade++ < ALWAYS_DRAWN) view.nearScreen = true;
      else this.drawWhenNear(view);
      this.listen(view);
    }
    this.draw();
  }

  draw(): void {
    for (const view of this.views) {
      const showsAll = this.showsAll(view);
      // A button that is `disabled` would lose the focus.
      buttonOf(view, "out").ariaDisabled = buttonOf(view, "all").ariaDisabled = String(showsAll);
      view.plot.classList.toggle("magnified", !showsAll);
      view.plot.classList.toggle("rows-magnified", view.rows !== view.allRows);
      view.draw(this.times);
    }
  }

  drawForPaper(): void {
    for (const view of this.views) view.paint(this.times, PRINT_SCALE);
  }

  private showsAll(view: TimelineView): boolean {
    return this.times === this.allTimes && view.rows === view.allRows;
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
    const magnify = (): void => this.zoom(view, 1 / ZOOM_FACTOR, this.middleOfChosen(view));
    const reset = (): void => this.reset();
    const move = (next: (task: number) => number) => (): void => {
      const task =
        view.chosen === undefined
          ? firstTaskIn(drawing, { times: this.times, rows: view.rows })
          : next(view.chosen);
      if (task !== undefined) this.reveal(view, clamped(task, [0, last]));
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
      "-": () => this.zoom(view, ZOOM_FACTOR, this.middleOfChosen(view)),
      Escape: reset,
    };
    plot.addEventListener("keydown", (event) => {
      const action = keys[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
      if (event.key !== "Escape") view.nameChosen();
    });
    plot.addEventListener("focus", () => {
      if (!plot.matches(":focus-visible")) return;
      move((task) => task)();
      view.nameChosen();
    });
    plot.addEventListener("dblclick", reset);
    buttonOf(view, "in").addEventListener("click", () => this.zoom(view, 1 / ZOOM_FACTOR));
    buttonOf(view, "out").addEventListener("click", () => this.zoom(view, ZOOM_FACTOR));
    buttonOf(view, "all").addEventListener("click", reset);
    onDrag(plot, (first) => {
      const [{ times }, { rows }] = [this, view];
      if (first.shiftKey || this.showsAll(view))
        return selection(plot, first, (across, down) =>
          this.show(view, narrowed(times, across), narrowed(rows, down)),
        );
      const shifted = (range: Range, share: number, limits: Range): Range =>
        around(middleOf(range) - share * lengthOf(range), lengthOf(range), limits);
      return pan(plot, first, (across, down) =>
        this.show(view, shifted(times, across, this.allTimes), shifted(rows, down, view.allRows)),
      );
    });
  }

  /** A range that runs past the timeline's end is moved back inside it. */
  private show(view: TimelineView, times: Range, rows: Range): void {
    const least = LEAST_TIME_RANGE[view.drawing.unit];
    this.times = around(middleOf(times), Math.max(lengthOf(times), least), this.allTimes);
    view.rows = around(middleOf(rows), lengthOf(rows), view.allRows);
    hideTooltip();
    this.draw();
  }

  private reset(): void {
    this.times = this.allTimes;
    for (const view of this.views) view.rows = view.allRows;
    this.draw();
  }

  /** Undefined if no task is chosen, or it is out of sight. */
  private middleOfChosen({ chosen, drawing, rows }: TimelineView): Point | undefined {
    const place = chosen === undefined ? undefined : placeOf(drawing, chosen);
    const middle = place && { time: middleOf(place.times), row: middleOf(place.rows) };
    return middle && isIn({ times: this.times, rows }, middle) ? middle : undefined;
  }

  /** About `centre`, or else the middle of the view. If no task is at the middle, it magnifies the nearest. */
  private zoom(view: TimelineView, factor: number, centre?: Point): void {
    const [{ times }, { rows, drawing }] = [this, view];
    const middle = { time: middleOf(times), row: middleOf(rows) };
    const nearest = factor < 1 && !centre ? nearestPoint(drawing, { times, rows }) : undefined;
    const taskHeight = view.plot.clientHeight / lengthOf(rows) / drawing.lanes;
    const rowFactor = factor < 1 && taskHeight >= READABLE_HEIGHT ? 1 : factor;
    const { time, row } = centre ?? nearest ?? middle;
    this.show(
      view,
      around(time, lengthOf(times) * factor, this.allTimes),
      around(row, lengthOf(rows) * rowFactor, view.allRows),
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
