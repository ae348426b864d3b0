import type { Drawing, TaskGroup } from "../src/drawing.js";
import { taskColor } from "../src/palette.js";
import type { Viewport } from "./viewport.js";

type Rgb = readonly [red: number, green: number, blue: number];

interface Caption {
  readonly task: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

/** Sizes in CSS pixels. */
const LEAST_WITH_GAP = 5;
const LEAST_FAILURE = 3;
const CAPTION = { font: 11, width: 36, height: 13 };

/** The colour of each group under the page's present colour scheme. */
function groupColors(canvas: HTMLCanvasElement, groups: readonly TaskGroup[]): Rgb[] {
  const resolved = new Map<string, Rgb>();
  return groups.map(({ outcome, stage, attempt }) => {
    const color = taskColor(outcome, stage, attempt);
    if (!resolved.has(color)) {
      canvas.style.color = color;
      const [red = 0, green = 0, blue = 0] = getComputedStyle(canvas).color.match(/[\d.]+/g) ?? [];
      resolved.set(color, [Number(red), Number(green), Number(blue)]);
    }
    return resolved.get(color) as Rgb;
  });
}

/** Most bars are smaller than a pixel, so each pixel is given to one task: a failure in preference to a success. */
function rasterize({ tasks, groups, lanes }: Drawing, view: Viewport, scale: number) {
  const { width, height } = view;
  const owners = new Int32Array(width * height).fill(-1);
  const captions: Caption[] = [];
  const gap = Math.round(scale);
  const laneHeight = 1 / lanes;
  for (const successes of [true, false]) {
    const least = successes ? Math.max(gap, 1) : LEAST_FAILURE * gap;
    const farEdge = (near: number, far: number) =>
      Math.max(near + least, far - near >= LEAST_WITH_GAP * scale ? far - gap : far);
    for (let task = 0; task < tasks.start.length; task++) {
      const group = groups[tasks.group[task] as number] as TaskGroup;
      if ((group.outcome === "succeeded") !== successes) continue;
      const start = tasks.start[task] as number;
      const executor = tasks.executor[task] as number;
      const row = executor + (tasks.lane[task] as number) * laneHeight;
      const [x, y] = [Math.floor(view.x(start)), Math.floor(view.y(row))];
      const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
      const right = Math.min(farEdge(x, Math.floor(view.x(start + (tasks.duration[task] as number)))), width);
      const bottom = Math.min(farEdge(y, Math.floor(view.y(row + laneHeight))), height);
      if (right <= left) continue;
      for (let line = top; line < bottom; line++)
        owners.fill(task, line * width + left, line * width + right);
      if (right - left >= CAPTION.width * scale && bottom - top >= CAPTION.height * scale) {
        captions.push({ task, x: (left + right) / 2, y: (top + bottom) / 2, width: right - left });
      }
    }
  }
  return { owners, captions };
}

/** Draws the tasks into a view that has `scale` pixels to each of CSS, and returns the task at each pixel, or -1. */
export function drawBars(
  canvas: HTMLCanvasElement,
  drawing: Drawing,
  view: Viewport,
  scale: number,
): Int32Array {
  const { tasks, groups } = drawing;
  const { owners, captions } = rasterize(drawing, view, scale);
  const colors = groupColors(canvas, groups);
  const image = new ImageData(view.width, view.height);
  const pixels = new DataView(image.data.buffer);
  const opaque = colors.map(([red, green, blue]) => (red << 24) | (green << 16) | (blue << 8) | 0xff);
  owners.forEach((task, pixel) => {
    if (task >= 0) pixels.setInt32(pixel * 4, opaque[tasks.group[task] as number] as number);
  });
  canvas.width = view.width;
  canvas.height = view.height;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.putImageData(image, 0, 0);

  context.font = `${CAPTION.font * scale}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const { task, x, y, width } of captions) {
    const group = tasks.group[task] as number;
    const { stage, attempt } = groups[group] as TaskGroup;
    const text = `${stage}.${attempt}:${tasks.partition[task]}`;
    const [red, green, blue] = colors[group] as Rgb;
    context.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#000" : "#fff";
    if (context.measureText(text).width < width - 2) context.fillText(text, x, y + 1);
  }
  return owners;
}
