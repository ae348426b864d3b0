export interface Work {
  readonly index: number;
  /** How long the task blocks its thread. */
  readonly ms: number;
}

const cell = new Int32Array(new SharedArrayBuffer(4));

/** The task that every contender runs. */
export function double({ index, ms }: Work): number {
  if (ms > 0) Atomics.wait(cell, 0, 0, ms);
  return 2 * index;
}

/** What a pool is given: a range of tasks, which is the least that it could be sent. */
export type Chunk = readonly [start: number, end: number];

export default function doubleAll([start, end]: Chunk): number[] {
  const results: number[] = [];
  for (let index = start; index < end; index++) results.push(double({ index, ms: 0 }));
  return results;
}
