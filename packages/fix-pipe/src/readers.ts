import { type Block, linesOf } from "./line-splitter.js";
import type { PipeRun } from "./pipe-run.js";

type Next<Value> = Promise<IteratorResult<Value, undefined>>;

const DONE = { done: true, value: undefined } as const;

export function batchIterator(run: PipeRun): AsyncIterableIterator<string[]> {
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next: () =>
      run.next().then((block) => (block.done ? DONE : { done: false, value: linesOf(block.value) })),
    return: () => run.return(),
  };
}

/** Hands out a line at a time, for one promise a line. An async generator would need three. */
export class LineIterator implements AsyncIterableIterator<string> {
  private block: Block = "";
  private position = 0;
  private refilling: Next<string> | undefined = undefined;

  constructor(private readonly run: PipeRun) {}

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Next<string> {
    // After a failure the lines in hand are dropped, so that this read throws.
    if (this.position < this.block.length && !this.run.failure) return Promise.resolve(this.cutLine());
    if (this.refilling) {
      const retry = (): Next<string> => this.next();
      return this.refilling.then(retry, retry);
    }
    this.refilling = this.refill();
    return this.refilling;
  }

  return(): Next<string> {
    this.block = "";
    return this.run.return();
  }

  private cutLine(): IteratorResult<string, undefined> {
    const start = this.position;
    const end = this.block.indexOf("\n", start);
    this.position = end + 1;
    return { done: false, value: this.block.slice(start, end) };
  }

  private async refill(): Next<string> {
    try {
      const block = await this.run.next();
      if (block.done) return DONE;
      this.block = block.value;
      this.position = 0;
      return this.cutLine();
    } finally {
      this.refilling = undefined;
    }
  }
}

export async function forEachLine(run: PipeRun, onLine: (line: string) => unknown): Promise<void> {
  let position = 0;
  /** Stops at a promise, and returns it. V8 compiles this loop better outside an async function. */
  function callUntilPromise(block: Block): unknown {
    for (let start = position; start < block.length && !run.failure; ) {
      const end = block.indexOf("\n", start);
      const result = onLine(block.slice(start, end));
      start = end + 1;
      if (typeof (result as PromiseLike<unknown> | undefined)?.then !== "function") continue;
      position = start;
      return result;
    }
    position = 0;
    return undefined;
  }
  for await (const block of run) {
    for (let promise = callUntilPromise(block); promise; promise = callUntilPromise(block)) await promise;
  }
}
