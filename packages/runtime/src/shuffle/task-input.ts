import type { Key } from "../api/job.js";
import { encode } from "../values/copy.js";
import { ValueReader } from "../values/value-reader.js";
import { Combiner } from "./combiner.js";

type Pair = [Key, unknown];

const NO_VALUES = new ValueReader(encode(undefined));
NO_VALUES.next();

/** Not a generator, since V8 can inline this `next` into the task's loop. */
class Pairs implements IterableIterator<Pair> {
  private values = NO_VALUES;

  constructor(private readonly blocks: Generator<Buffer>) {}

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<Pair> {
    const done = this.values.done && !this.openNextBlock();
    const value = done ? undefined : [this.values.next(), this.values.next()];
    return { done, value } as IteratorResult<Pair>;
  }

  return(): IteratorResult<Pair> {
    this.values = NO_VALUES;
    this.blocks.return(undefined);
    return { done: true, value: undefined };
  }

  private openNextBlock(): boolean {
    const { done, value } = this.blocks.next();
    if (!done) this.values = new ValueReader(value);
    return !done;
  }
}

/** One partition's pairs from one map stage. Each iteration reads them afresh. */
export class TaskInput implements Iterable<Pair> {
  constructor(
    private readonly readBlocks: () => Generator<Buffer>,
    private readonly combine: ((merged: unknown, value: unknown) => unknown) | undefined,
  ) {}

  [Symbol.iterator](): IterableIterator<Pair> {
    const pairs = new Pairs(this.readBlocks());
    if (!this.combine) return pairs;
    const combiner = new Combiner(this.combine);
    for (const pair of pairs) combiner.add(pair[0], pair[1]);
    return combiner.take();
  }
}
