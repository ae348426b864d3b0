import type { Key } from "../api/job.js";

/** Merges the values of each key, in the order in which they come. */
export class Combiner {
  /** Where each key's value is, so that a merge takes one lookup and not two. */
  private slots = new Map<Key, number>();
  private values: unknown[] = [];

  constructor(private readonly combine: (merged: unknown, value: unknown) => unknown) {}

  get size(): number {
    return this.values.length;
  }

  add(key: Key, value: unknown): void {
    const { combine, values } = this;
    const slot = this.slots.get(key);
    if (slot === undefined) this.slots.set(key, values.push(value) - 1);
    else {
      const merged = combine(values[slot], value);
      if (merged === undefined && value !== undefined)
        throw new TypeError("combine must return the merged value, even if it changes its first argument");
      if (merged instanceof Promise) throw new TypeError("combine cannot be async");
      values[slot] = merged;
    }
  }

  /** Gives each key with its value, and forgets them. */
  *take(): Generator<[Key, unknown]> {
    const { slots, values } = this;
    this.slots = new Map();
    this.values = [];
    for (const [key, slot] of slots) yield [key, values[slot]];
  }
}
