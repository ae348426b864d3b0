const CHUNK_LENGTH = 65_536;
/** Up to this length, copying a line's characters costs less than joining strings and encoding them. */
const SHORT_LINE = 24;
const NEWLINE = 10;
const LAST_ASCII = 127;

export const HOW_TO_GET_LINES =
  "For the lines of a file or a stream, give the Node stream itself, as in pipe(createReadStream(file), command). To write text or bytes as they are, set the option chunks: true";

export type Item = string | Uint8Array;

/** Gathers the input's items into chunks to write. */
export interface Encoder {
  /** Returns whether the chunk is full. */
  add(item: Item): boolean;
  /** The parts of the chunk, in order. */
  take(): Item[];
}

function checkWellFormed(text: string): void {
  if (!(text as string & { isWellFormed(): boolean }).isWellFormed()) {
    throw new TypeError("an item of a pipe's input has half of a surrogate pair, which UTF-8 cannot hold");
  }
}

/** Joins lines into chunks to write, and refuses what would not reach the child as the same line. */
export class LineEncoder implements Encoder {
  /** A chunk is its short ASCII lines, as bytes, then as text all from the first line that is not one. */
  private bytes = Buffer.allocUnsafe(CHUNK_LENGTH + SHORT_LINE);
  private start = 0;
  private end = 0;
  private text = "";

  add(line: Item): boolean {
    if (typeof line === "string" && line.length <= SHORT_LINE && this.text === "") {
      const { bytes, end } = this;
      const { length } = line;
      let index = 0;
      for (; index < length; index++) {
        const code = line.charCodeAt(index);
        if (code === NEWLINE || code > LAST_ASCII) break;
        bytes[end + index] = code;
      }
      if (index === length) {
        bytes[end + length] = NEWLINE;
        this.end = end + length + 1;
        return this.end >= CHUNK_LENGTH;
      }
    }
    return this.addText(line);
  }

  take(): Item[] {
    const parts = [this.bytes.subarray(this.start, this.end), this.text];
    this.text = "";
    this.start = this.end;
    // The bytes that were taken may not have been written yet.
    if (this.end >= CHUNK_LENGTH) {
      this.bytes = Buffer.allocUnsafe(this.bytes.length);
      this.start = this.end = 0;
    }
    return parts.filter(({ length }) => length > 0);
  }

  private addText(line: Item): boolean {
    if (typeof line !== "string") {
      throw new TypeError(
        `each line of a pipe's input must be a string, and one is of type ${typeof line}. ${HOW_TO_GET_LINES}`,
      );
    }
    if (line.includes("\n")) {
      throw new TypeError(
        `each item of a pipe's input must be one line, and one has a newline in it. ${HOW_TO_GET_LINES}`,
      );
    }
    checkWellFormed(line);
    this.text += `${line}\n`;
    return this.text.length >= CHUNK_LENGTH;
  }
}

export class ChunkEncoder implements Encoder {
  private text = "";
  private bytes: Item = "";

  add(item: Item): boolean {
    if (item instanceof Uint8Array) {
      // Its owner may fill it again, so it is written before the next is asked for.
      this.bytes = item;
      return true;
    }
    if (typeof item !== "string") {
      throw new TypeError(
        `each chunk of a pipe's input must be a string or a Uint8Array, and one is of type ${typeof item}`,
      );
    }
    checkWellFormed(item);
    this.text += item;
    return this.text.length >= CHUNK_LENGTH;
  }

  take(): Item[] {
    const parts = [this.text, this.bytes];
    this.text = this.bytes = "";
    return parts.filter(({ length }) => length > 0);
  }
}
