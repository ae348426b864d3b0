import { finished, type Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Encoder, Item } from "./encoders.js";
import type { Input } from "./input.js";

const MAX_HOLD_MS = 5;
/** The clock costs as much as several short lines, so a fast input has it read only this often. */
const MAX_LINES_PER_CLOCK_READ = 64;
const PROBE_MS = 20;

/** Writes lines in chunks. A chunk goes when it is full, when the input waits, or when the input is slow. */
export class StdinWriter {
  private readonly isAsync: boolean;
  private readonly iterator: Iterator<Item> | AsyncIterator<Item>;
  private readonly encoder: Encoder;
  private flushedAt = Number.NEGATIVE_INFINITY;
  private linesPerClockRead = 1;
  private linesUntilClockRead = 1;
  private written: Promise<unknown> | undefined = undefined;
  private idleFlush: NodeJS.Immediate | undefined = undefined;
  private awaitingInput = false;
  private stopped = false;
  private closed: Promise<unknown> | undefined = undefined;

  constructor(private readonly input: Input) {
    const { items, encoder, stream } = input;
    this.encoder = encoder;
    this.isAsync = Symbol.asyncIterator in items;
    this.iterator = Symbol.asyncIterator in items ? items[Symbol.asyncIterator]() : items[Symbol.iterator]();
    // A stream's iterator listens only from its first read, and an error before that would end the process.
    stream?.on("error", () => {});
  }

  checkInput(): void {
    if (this.input.refusal) throw this.input.refusal;
  }

  /** Rejects with the input's error, and then leaves stdin open: the caller must kill the child. */
  async run(stdin: Writable): Promise<void> {
    // A write fails when the child has stopped reading. Its exit status says whether that is a failure.
    stdin.on("error", () => {});
    while (!this.stopped && stdin.writable) {
      const more = this.isAsync ? await this.fillAsync(stdin).catch(this.unlessClosedHere) : this.fill();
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

  /** Waits until the whole input is written, or no process is left to read it. */
  async delivered(stdin: Writable): Promise<void> {
    // An empty write fails if the other end is closed, so an input that is stuck holds nothing up.
    const probe = (): unknown => stdin.writable && stdin.writableLength === 0 && stdin.write("");
    const probing = setInterval(probe, PROBE_MS);
    probe();
    await new Promise((resolve) => finished(stdin, { readable: false }, resolve));
    clearInterval(probing);
  }

  /** Closes an unfinished input. Does not wait for one that is busy with a line, which may never come. */
  close(): Promise<unknown> | undefined {
    if (this.stopped) return this.closed;
    this.stopped = true;
    const closed = (async () => this.iterator.return?.())();
    // A stream's iterator does this only if it has been read, and is not waiting.
    this.input.stream?.destroy();
    if (this.awaitingInput) closed.catch(() => {});
    else this.closed = closed;
    return this.closed;
  }

  /** Closing a stream fails the read that waits on it. */
  private readonly unlessClosedHere = (error: NodeJS.ErrnoException | undefined): false => {
    if (this.stopped && error?.code === "ERR_STREAM_PREMATURE_CLOSE") return false;
    throw error;
  };

  /** Returns whether the input has more. */
  private fill(): boolean {
    const iterator = this.iterator as Iterator<Item>;
    for (let next = iterator.next(); !next.done && !this.stopped; next = iterator.next()) {
      if (this.add(next.value)) return true;
    }
    return false;
  }

  private async fillAsync(stdin: Writable): Promise<boolean> {
    for (;;) {
      this.awaitingInput = true;
      const next = await this.iterator.next();
      this.awaitingInput = false;
      if (next.done || this.stopped) return false;
      if (this.add(next.value) || stdin.writableNeedDrain || !stdin.writable) return true;
      this.idleFlush ??= setImmediate(() => this.flush(stdin));
    }
  }

  /** Returns whether the chunk is due. */
  private add(item: Item): boolean {
    return this.encoder.add(item) || (--this.linesUntilClockRead <= 0 && this.isSlow());
  }

  private isSlow(): boolean {
    const slow = performance.now() - this.flushedAt >= MAX_HOLD_MS;
    this.linesPerClockRead = slow ? 1 : Math.min(2 * this.linesPerClockRead, MAX_LINES_PER_CLOCK_READ);
    this.linesUntilClockRead = this.linesPerClockRead;
    return slow;
  }

  private flush(stdin: Writable): void {
    clearImmediate(this.idleFlush);
    this.idleFlush = undefined;
    for (const part of this.encoder.take()) {
      if (this.stopped) return;
      this.written = new Promise((resolve) => stdin.write(part, resolve));
      this.flushedAt = performance.now();
    }
  }
}
