import { UnsendableError } from "./format.js";

/** Node reads, writes and sends less than 2 GiB at once. This leaves room for what goes with a value. */
const MAX_BYTES = 2 ** 31 - 2 ** 26;

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A buffer that grows. */
export class ByteWriter {
  length = 0;
  protected buffer = Buffer.allocUnsafe(64);
  view = viewOf(this.buffer);

  /** Returns where the bytes start. `buffer` and `view` may have changed. */
  protected append(size: number): number {
    const at = this.length;
    if (at + size > this.buffer.length) this.grow(at + size);
    this.length = at + size;
    return at;
  }

  /** Makes room for about that many more bytes, so that a long array is not copied at each doubling. */
  protected expect(size: number): void {
    const needed = Math.min(this.length + size, MAX_BYTES);
    if (needed > this.buffer.length) this.grow(needed);
  }

  protected writeTag(tag: number): void {
    const at = this.append(1);
    this.buffer[at] = tag;
  }

  protected writeWord(tag: number, word: number): void {
    const at = this.append(5);
    this.buffer[at] = tag;
    this.view.setInt32(at + 1, word, true);
  }

  protected writeDouble(tag: number, value: number): void {
    const at = this.append(9);
    this.buffer[at] = tag;
    this.view.setFloat64(at + 1, value, true);
  }

  protected writeBytes(tag: number, bytes: Uint8Array): void {
    this.writeWord(tag, bytes.length);
    const at = this.append(bytes.length);
    this.buffer.set(bytes, at);
  }

  protected writeText(text: string, size: number, encoding: BufferEncoding): void {
    const at = this.append(size);
    this.buffer.write(text, at, size, encoding);
  }

  private grow(needed: number): void {
    if (needed > MAX_BYTES) {
      const gibibytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(2)} GiB`;
      throw new UnsendableError(
        `it takes at least ${gibibytes(needed)}, and the limit for one value is ${gibibytes(MAX_BYTES)}; ` +
          "use more partitions, or write it to a file",
      );
    }
    // The slack spares a huge value a second copy for the few bytes that follow it.
    const larger = Buffer.allocUnsafe(Math.min(Math.max(needed + 64, 2 * this.buffer.length), MAX_BYTES));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
    this.view = viewOf(larger);
  }
}
