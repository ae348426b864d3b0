export type Range = readonly [from: number, to: number];

/** The times and rows on show, in a box of pixels. Executor `n` has the rows from `n` to `n + 1`. */
export class Viewport {
  constructor(
    readonly times: Range,
    readonly rows: Range,
    readonly width: number,
    readonly height: number,
  ) {}

  x(time: number): number {
    return ((time - this.times[0]) / (this.times[1] - this.times[0])) * this.width;
  }

  /** Pixels as a percentage of the width. What is placed by it stays with the bars if paper stretches them. */
  across(pixels: number): string {
    return `${(100 * pixels) / this.width}%`;
  }

  y(row: number): number {
    return ((row - this.rows[0]) / (this.rows[1] - this.rows[0])) * this.height;
  }
}

/** The part of `range` that lies between two shares of its length. */
export function narrowed([from, to]: Range, shares: Range): Range {
  return [from + (to - from) * shares[0], from + (to - from) * shares[1]];
}

/** A range of that length about `centre`, or as near to it as `limits` allow. */
export function around(centre: number, length: number, limits: Range): Range {
  if (length >= limits[1] - limits[0]) return limits;
  const from = clamped(centre - length / 2, [limits[0], limits[1] - length]);
  return [from, from + length];
}

export const clamped = (value: number, [from, to]: Range): number => Math.min(Math.max(value, from), to);
export const lengthOf = ([from, to]: Range): number => to - from;
export const middleOf = ([from, to]: Range): number => (from + to) / 2;
