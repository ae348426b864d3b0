type Next = Promise<IteratorResult<string, undefined>>;

/** Hands out batches a line at a time, for one promise a line. An async generator would need three. */
export class LineIterator implements AsyncIterableIterator<string> {
  private lines: string[] = [];
  private position = 0;
  private refilling: Next | undefined = undefined;

  constructor(
    private readonly batches: AsyncGenerator<string[], void>,
    /** After a failure the lines in hand are dropped, so that the next read throws. */
    private readonly hasFailed: () => boolean,
  ) {}

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Next {
    if (this.position < this.lines.length && !this.hasFailed()) {
      return Promise.resolve({ done: false, value: this.lines[this.position++] as string });
    }
    if (this.refilling) {
      const retry = (): Next => this.next();
      return this.refilling.then(retry, retry);
    }
    this.refilling = this.refill();
    return this.refilling;
  }

  async return(): Next {
    this.lines = [];
    await this.batches.return();
    return { done: true, value: undefined };
  }

  private async refill(): Next {
    try {
      const batch = await this.batches.next();
      if (batch.done) return { done: true, value: undefined };
      this.lines = batch.value;
      this.position = 1;
      return { done: false, value: batch.value[0] as string };
    } finally {
      this.refilling = undefined;
    }
  }
}
