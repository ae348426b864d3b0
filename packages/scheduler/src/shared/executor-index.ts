import { grown } from "./grown.js";

/**
 * Lists the items (partitions or copies) on each executor, so that a loss needs no scan. Most stages never lose an
 * executor, so callers build the index at the first loss, and update it from then on.
 */
export class ExecutorIndex {
  /** One linked list for each executor. An entry is an item, then the end offset of the previous entry, or 0. */
  private entries = new Int32Array(16);
  private end = 0;
  private readonly latest: number[] = [];

  /** `expected` is about how many items it will hold. */
  constructor(private readonly expected = 0) {}

  add(executor: number, item: number): void {
    // Fill the gap, or V8 turns `latest` into a slow hash table. Allow that only if executors far outnumber items.
    if (executor >= this.latest.length && executor < 2 * this.expected + this.end) {
      while (this.latest.length < executor) this.latest.push(0);
    }
    if (this.end === this.entries.length) this.entries = grown(this.entries);
    this.entries[this.end++] = item;
    this.entries[this.end++] = this.latest[executor] ?? 0;
    this.latest[executor] = this.end;
  }

  /** The executor's items, in the order in which they were added. */
  on(executor: number): number[] {
    const { entries } = this;
    const items: number[] = [];
    for (let end = this.latest[executor] ?? 0; end > 0; end = entries[end - 1] as number) {
      items.push(entries[end - 2] as number);
    }
    return items.reverse();
  }

  clear(executor: number): void {
    if (this.latest[executor]) this.latest[executor] = 0;
  }
}
