import type { Drawing, TaskGroup } from "../src/drawing.js";
import { formatMs } from "../src/format.js";
import { OUTCOME_LABELS } from "../src/palette.js";
import { formatMoment } from "../src/time-axis.js";
import { drawAnnotations } from "./annotations.js";
import { drawBars } from "./bars.js";
import { find, moveTo } from "./dom.js";
import { placeOf } from "./task-places.js";
import { addTooltip, showTooltipBelow } from "./tooltip.js";
import { type Range, Viewport } from "./viewport.js";

/** How far from a bar a tap may land, in pixels. */
const TAP_REACH = 12;

function describeTask(drawing: Drawing, task: number): string[] {
  const { tasks } = drawing;
  const { stage, attempt, outcome } = drawing.groups[tasks.group[task] as number] as TaskGroup;
  const duration = tasks.duration[task] as number;
  const length = drawing.unit === "ms" ? formatMs(duration) : `${duration} step${duration === 1 ? "" : "s"}`;
  return [
    `Partition ${tasks.partition[task]} of stage ${stage}.${attempt}`,
    `Executor ${drawing.executors[tasks.executor[task] as number]}`,
    `Launched at ${formatMoment(drawing, tasks.start[task] as number)}`,
    `After ${length}: ${OUTCOME_LABELS[outcome]}`,
  ];
}

export class TimelineView {
  readonly plot: HTMLElement;
  readonly allRows: Range;
  rows: Range;
  /** A page may hold hundreds of timelines, so only those near the screen keep their pixels. */
  nearScreen = false;
  /** The task last tapped, clicked or reached by a key. */
  chosen: number | undefined = undefined;
  private readonly canvas: HTMLCanvasElement;
  private readonly cursor: HTMLElement;
  private view: Viewport | undefined = undefined;
  private owners: Int32Array | undefined = undefined;

  constructor(
    readonly figure: HTMLElement,
    readonly drawing: Drawing,
    private readonly allTimes: Range,
  ) {
    this.plot = find(figure, ".plot");
    this.canvas = find(figure, "canvas");
    this.cursor = find(figure, ".cursor");
    this.rows = this.allRows = [0, Math.max(drawing.executors.length, 1)];
    this.plot.addEventListener("click", (event) => this.choose(this.taskAt(event)));
    addTooltip(this.plot, (event) => this.describe(event));
  }

  draw(times: Range): void {
    if (this.nearScreen) this.owners = this.paint(times, devicePixelRatio);
    else {
      this.canvas.width = 0;
      this.owners = undefined;
    }
  }

  /** Draws with `scale` pixels to each of CSS, wherever the timeline is. Returns the task at each pixel. */
  paint(times: Range, scale: number): Int32Array | undefined {
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (width === 0) return undefined;
    this.view = new Viewport(times, this.rows, width, height);
    drawAnnotations(this.figure, this.drawing, this.view, this.allTimes);
    this.choose(this.chosen);
    const fine = new Viewport(times, this.rows, Math.ceil(width * scale), Math.ceil(height * scale));
    return drawBars(this.canvas, this.drawing, fine, scale);
  }

  choose(task: number | undefined): void {
    const { view } = this;
    this.chosen = task;
    this.cursor.hidden = task === undefined;
    if (task === undefined || !view) return;
    const { times, rows } = placeOf(this.drawing, task);
    const [left, top] = [Math.max(view.x(times[0]), -view.width), view.y(rows[0])];
    moveTo(this.cursor, { left, top, width: view.x(times[1]) - left, height: view.y(rows[1]) - top });
  }

  nameChosen(): void {
    if (this.chosen !== undefined) showTooltipBelow(this.cursor, describeTask(this.drawing, this.chosen));
  }

  private taskAt(event: MouseEvent): number | undefined {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { width } = this.canvas;
    const device = (pixels: number): number => Math.floor(pixels * devicePixelRatio);
    const [x, y] = [device(event.clientX - left), device(event.clientY - top)];
    const reach = (event as PointerEvent).pointerType === "touch" ? device(TAP_REACH) : 0;
    let nearest = { task: undefined as number | undefined, distance: Number.POSITIVE_INFINITY };
    for (let down = -reach; down <= reach; down++) {
      for (let across = Math.max(-reach, -x); across <= reach && x + across < width; across++) {
        const task = this.owners?.[(y + down) * width + x + across] ?? -1;
        const distance = Math.hypot(across, down);
        if (task >= 0 && distance < nearest.distance) nearest = { task, distance };
      }
    }
    return nearest.task;
  }

  private describe(event: MouseEvent): string[] {
    const task = this.taskAt(event);
    if (task !== undefined) return describeTask(this.drawing, task);
    const { hang } = this.drawing;
    if (!hang) return [];
    const { left, right } = find(this.plot, ".hang").getBoundingClientRect();
    if (event.clientX < left || event.clientX > right) return [];
    return [`Hung since ${formatMoment(this.drawing, hang.since)}`, hang.label];
  }
}
