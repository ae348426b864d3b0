import type { Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";

const CHUNK_LENGTH = 65_536;
const MAX_HOLD_MS = 5;
/** The clock costs as much as a short line, so a fast input has it read only this often. */
const MAX_LINES_PER_CLOCK_READ = 32;

/** Writes lines in chunks. A chunk goes when it is full, when the input waits, or when the input is slow. */
export class StdinWriter {
  private readonly isAsync: boolean;
  private readonly iterator: Iterator<string> | AsyncIterator<string>;
  private chunk = "";
  private flushedAt = Number.NEGATIVE_INFINITY;
  private linesPerClockRead = 1;
  private linesUntilClockRead = 1;
  private written: Promise<unknown> | undefined = undefined;
  private idleFlush: NodeJS.Immediate | undefined = undefined;
  private awaitingInput = false;
  private stopped = false;
  private closed: Promise<unknown> | undefined = undefined;

  constructor(input: Iterable<string> | AsyncIterable<string>) {
    this.isAsync = Symbol.asyncIterator in input;
    this.iterator = Symbol.asyncIterator in input ? input[Symbol.asyncIterator]() : input[Symbol.iterator]();
  }

  /** Rejects with the input's error, and then leaves stdin open: the caller must kill the child. */
  async run(stdin: Writable): Promise<void> {
    // A write fails when the child has stopped reading. Its exit status says whether that is a failure.
    stdin.on("error", () => {});
    while (!this.stopped && stdin.writable) {
      const more = this.isAsync ? await this.fillAsync(stdin) : this.fill();
      this.flush(stdin);
      if (!more) {
        if (!this.stopped) stdin.end();
        this.stopped = true;
        return;
      }
      await this.written;
      // A write can complete at once. The output, timers and the signal need their turn all the same.
      await nextTurn();
    }
    await this.close();
  }

  /** Closes an unfinished input. Does not wait for one that is busy with a line, which may never come. */
  close(): Promise<unknown> | undefined {
    if (this.stopped) return this.closed;
    this.stopped = true;
    const closed = (async () => this.iterator.return?.())();
    if (this.awaitingInput) closed.catch(() => {});
    else this.closed = closed;
    return this.closed;
  }

  /** Returns whether the input has more. */
  private fill(): boolean {
    const iterator = this.iterator as Iterator<string>;
    for (let next = iterator.next(); !next.done && !this.stopped; next = iterator.next()) {
      if (this.add(next.value)) return true;
    }
    return false;
  }

  private async fillAsync(stdin: Writable): Promise<boolean> {
    this.awaitingInput = true;
    try {
      for (;;) {
        const next = await this.iterator.next();
        if (next.done || this.stopped) return false;
        if (this.add(next.value) || stdin.writableNeedDrain || !stdin.writable) return true;
        this.idleFlush ??= setImmediate(() => this.flush(stdin));
      }
    } finally {
      this.awaitingInput = false;
    }
  }

  /** Returns whether the chunk is due. */
  private add(line: string): boolean {
    if (typeof line !== "string") {
      throw new TypeError(`each line of a pipe's input must be a string, and one is of type ${typeof line}`);
    }
    this.chunk += `${line}\n`;
    if (this.chunk.length >= CHUNK_LENGTH) return true;
    if (--this.linesUntilClockRead > 0) return false;
    const slow = performance.now() - this.flushedAt >= MAX_HOLD_MS;
    this.linesPerClockRead = slow ? 1 : Math.min(2 * this.linesPerClockRead, MAX_LINES_PER_CLOCK_READ);
    this.linesUntilClockRead = this.linesPerClockRead;
    return slow;
  }

  private flush(stdin: Writable): void {
    clearImmediate(this.idleFlush);
    this.idleFlush = undefined;
    const { chunk } = this;
    this.chunk = "";
    if (chunk === "" || this.stopped) return;
    this.written = new Promise((resolve) => stdin.write(chunk, resolve));
    this.flushedAt = performance.now();
  }
}
