import type { Drawing } from "../src/drawing.js";
import { clamped, lengthOf, middleOf, type Range } from "./viewport.js";

export interface Place {
  readonly times: Range;
  readonly rows: Range;
}

export interface Point {
  readonly time: number;
  readonly row: number;
}

export function placeOf({ tasks, lanes }: Drawing, task: number): Place {
  const start = tasks.start[task] as number;
  const executor = tasks.executor[task] as number;
  const height = 1 / lanes;
  const top = executor + (tasks.lane[task] as number) * height;
  return { times: [start, start + (tasks.duration[task] as number)], rows: [top, top + height] };
}

const overlap = (a: Range, b: Range): boolean => a[0] <= b[1] && b[0] <= a[1];

export const isIn = ({ times, rows }: Place, { time, row }: Point): boolean =>
  overlap(times, [time, time]) && overlap(rows, [row, row]);

/** The point of any task that looks nearest to the middle of the view. Undefined if no task is in view. */
export function nearestPoint(drawing: Drawing, view: Place): Point | undefined {
  const middle = { time: middleOf(view.times), row: middleOf(view.rows) };
  let [nearest, least]: [Point | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (let task = 0; task < drawing.tasks.start.length && least > 0; task++) {
    const { times, rows } = placeOf(drawing, task);
    const point = { time: clamped(middle.time, times), row: clamped(middle.row, rows) };
    const distance =
      ((point.time - middle.time) / lengthOf(view.times)) ** 2 +
      ((point.row - middle.row) / lengthOf(view.rows)) ** 2;
    if (distance < least && isIn(view, point)) [nearest, least] = [point, distance];
  }
  return nearest;
}

export function firstTaskIn(drawing: Drawing, { times, rows }: Place): number | undefined {
  const task = drawing.tasks.start.findIndex((_, task) => {
    const place = placeOf(drawing, task);
    return overlap(place.times, times) && overlap(place.rows, rows);
  });
  return task < 0 ? undefined : task;
}

/** The task that starts nearest to this one, on the next executor above or below that has any. */
export function taskOnNextExecutor(
  { tasks: { executor, start } }: Drawing,
  from: number,
  step: 1 | -1,
): number {
  // Tasks are in order of executor.
  let task = from;
  while (executor[task] === executor[from]) task += step;
  if (executor[task] === undefined) return from;
  const distance = (other: number): number => Math.abs((start[other] as number) - (start[from] as number));
  let nearest = task;
  for (; executor[task] === executor[nearest]; task += step)
    if (distance(task) < distance(nearest)) nearest = task;
  return nearest;
}
