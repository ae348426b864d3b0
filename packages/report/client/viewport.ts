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

  y(row: number): number {
    return ((row - this.rows[0]) / (this.rows[1] - this.rows[0])) * this.height;
  }
}

/** The part of `range` that lies between two shares of its length. */
export function narrowed([from, to]: Range, shares: Range): Range {
  return [from + (to - from) * shares[0], from + (to - from) * shares[1]];
}
