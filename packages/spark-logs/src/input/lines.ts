import { DecodeError } from "./decode.js";

export interface LineSink {
  /** Asked once for a long line, with its start. Unless it says yes, its middle is left out. */
  needsWhole(start: Buffer): boolean;
  /** `whole` is false if the line was shortened, or if the data ends with no newline after it. */
  line(bytes: Buffer, start: number, end: number, whole: boolean): void;
}

const LONG_LINE_BYTES = 64 * 1024;
const TAIL_BYTES = 32 * 1024;
const MAX_LINE_BYTES = 256 * 2 ** 20;
/** More than a Java string holds, so Spark wrote no such line. An endless input such as /dev/zero ends here. */
const MAX_SKIPPED_BYTES = 2 ** 31;
const NEWLINE = 10;
const RETURN = 13;

/** Splits bytes into lines without decoding them, and never holds a long line that nobody will read. */
export class LineSplitter {
  private held: Buffer[] = [];
  private heldBytes = 0;
  private long: "no" | "kept" | "shortened" = "no";

  constructor(private readonly sink: LineSink) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.heldBytes === 0) this.deliver(chunk, start, end, true);
      else {
        this.hold(chunk.subarray(0, end));
        this.release(true);
      }
      start = end + 1;
    }
    if (start < chunk.length) this.hold(chunk.subarray(start));
  }

  end(): void {
    if (this.heldBytes > 0) this.release(false);
  }

  private hold(piece: Buffer): void {
    if (this.long === "shortened") {
      this.heldBytes += piece.length;
      if (this.heldBytes > MAX_SKIPPED_BYTES)
        throw new DecodeError("a line is over the limit of 2 GiB", false);
      const [start, tail] = this.held as [Buffer, Buffer];
      this.held = [start, Buffer.concat([tail, piece.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES)];
      return;
    }
    this.held.push(piece);
    this.heldBytes += piece.length;
    if (this.heldBytes <= (this.long === "kept" ? MAX_LINE_BYTES : LONG_LINE_BYTES)) return;
    const start = Buffer.concat(this.held, LONG_LINE_BYTES);
    this.long = this.long === "no" && this.sink.needsWhole(start) ? "kept" : "shortened";
    if (this.long === "kept") return;
    const tail = Buffer.concat(this.held).subarray(Math.max(LONG_LINE_BYTES, this.heldBytes - TAIL_BYTES));
    this.held = [start, Buffer.from(tail)];
    this.heldBytes = start.length;
  }

  private release(terminated: boolean): void {
    const line = Buffer.concat(this.held);
    const whole = terminated && this.long !== "shortened";
    this.held = [];
    this.heldBytes = 0;
    this.long = "no";
    this.deliver(line, 0, line.length, whole);
  }

  private deliver(bytes: Buffer, start: number, end: number, whole: boolean): void {
    const hasBom = bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf;
    const last = end > start && bytes[end - 1] === RETURN ? end - 1 : end;
    this.sink.line(bytes, hasBom ? start + 3 : start, last, whole);
  }
}
