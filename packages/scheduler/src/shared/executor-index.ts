import { grown } from "./grown.js";

/**
 * Finds what one executor has, without a scan. Most stages never lose an executor, so its owners build it
 * at the first loss, in one pass, and keep it up from then on.
 */
export class ExecutorIndex {
  /** Pairs of an item and the entry before it on that executor. An entry is named by where it ends. */
  private entries = new Int32Array(16);
  private end = 0;
  private readonly latest: number[] = [];

  /** `expected` is about how many items it will hold. */
  constructor(private readonly expected = 0) {}

  add(executor: number, item: number): void {
    // V8 makes an array with wide gaps a hash table. That is right only where executors far outnumber items.
    if (executor >= this.latest.length && executor < 2 * this.expected + this.end) {
      while (this.latest.length < executor) this.latest.push(0);
    }
    if (this.end === this.entries.length) this.entries = grown(this.entries);
    this.entries[this.end++] = item;
    this.entries[this.end++] = this.latest[executor] ?? 0;
    this.latest[executor] = this.end;
  }

  /** In the order added. */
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
