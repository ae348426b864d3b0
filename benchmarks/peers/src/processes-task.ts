export interface Work {
  readonly index: number;
  /** How long the task blocks its thread. */
  readonly ms: number;
}

const cell = new Int32Array(new SharedArrayBuffer(4));

/** The task that every pool runs. */
export default function double({ index, ms }: Work): number {
  if (ms > 0) Atomics.wait(cell, 0, 0, ms);
  return 2 * index;
}
