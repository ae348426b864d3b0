import type { Drawing, TaskGroup } from "../src/drawing.js";
import { formatMs } from "../src/format.js";
import { OUTCOME_LABELS } from "../src/palette.js";
import { formatMoment } from "../src/time-axis.js";
import { drawAnnotations } from "./annotations.js";
import { drawBars } from "./bars.js";
import { find } from "./dom.js";
import { addTooltip } from "./tooltip.js";
import { type Range, Viewport } from "./viewport.js";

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
  private readonly canvas: HTMLCanvasElement;
  private owners: Int32Array | undefined;

  constructor(
    private readonly figure: HTMLElement,
    private readonly drawing: Drawing,
  ) {
    this.plot = find(figure, ".plot");
    this.canvas = find(figure, "canvas");
    this.rows = this.allRows = [0, Math.max(drawing.executors.length, 1)];
    addTooltip(this.plot, (event) => this.describe(event));
  }

  draw(times: Range): void {
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (!this.nearScreen || width === 0) {
      this.canvas.width = 0;
      this.owners = undefined;
      return;
    }
    const device = (pixels: number) => Math.ceil(pixels * devicePixelRatio);
    this.owners = drawBars(
      this.canvas,
      this.drawing,
      new Viewport(times, this.rows, device(width), device(height)),
    );
    drawAnnotations(this.figure, this.drawing, new Viewport(times, this.rows, width, height));
    this.figure.dataset.drawn = "";
  }

  private describe({ clientX, clientY }: PointerEvent): string[] {
    const { left, top } = this.canvas.getBoundingClientRect();
    const device = (pixels: number) => Math.floor(pixels * devicePixelRatio);
    const task = this.owners?.[device(clientY - top) * this.canvas.width + device(clientX - left)] ?? -1;
    if (task >= 0) return describeTask(this.drawing, task);
    const { hang } = this.drawing;
    if (!hang || clientX < find(this.plot, ".hang").getBoundingClientRect().left) return [];
    return [`Hung since ${formatMoment(this.drawing, hang.since)}`, hang.label];
  }
}
