import { deserialize, serialize } from "node:v8";

// V8's serializer takes any structured value, but costs microseconds a call. The other tags spare small values that.
const UNDEFINED = 0;
const INT32 = 1;
const SHORT_ASCII = 2;
const FLOAT64 = 3;
const ASCII = 4;
const JSON_TEXT = 5;
const BUFFER = 6;
const UINT8_ARRAY = 7;
const V8 = 8;

const MAX_SHORT_LENGTH = 48;
const MAX_JSON_NODES = 64;
const MAX_JSON_STRING_LENGTH = 4096;

/** Returns what is left of the budget, or less than 0 if JSON would not give the value back as it is. */
function spend(value: unknown, budget: number): number {
  if (budget <= 0) return -1;
  if (typeof value === "string") return value.length <= MAX_JSON_STRING_LENGTH ? budget - 1 : -1;
  if (typeof value === "boolean" || value === null) return budget - 1;
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0) ? budget - 1 : -1;
  if (typeof value !== "object") return -1;
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== Array.prototype) return -1;
  let left = budget - 1;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    left = spend(item, left);
    if (left < 0) break;
  }
  return left;
}

export const isSmallJson = (value: unknown): boolean => spend(value, MAX_JSON_NODES) >= 0;

/** Encodes each value at once, so that a task may go on to change an object that it has handed over. */
export class ValueWriter {
  length = 0;
  private buffer = Buffer.allocUnsafe(64);

  get bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  write(value: unknown): void {
    if (typeof value === "number" && Object.is(value | 0, value)) this.writeHeader(INT32, value, 0);
    else if (typeof value === "number") {
      this.writeHeader(FLOAT64, 8, 8);
      this.length = this.buffer.writeDoubleLE(value, this.length);
    } else if (value === undefined) this.writeHeader(UNDEFINED, 0, 0);
    else if (typeof value === "string" && value.length <= MAX_SHORT_LENGTH && this.writeAscii(value)) return;
    else if (typeof value === "string" && Buffer.byteLength(value) === value.length) {
      this.writeHeader(ASCII, value.length, value.length);
      this.length += this.buffer.write(value, this.length, "latin1");
    } else if (value instanceof Uint8Array)
      this.writeBytes(Buffer.isBuffer(value) ? BUFFER : UINT8_ARRAY, value);
    else if (isSmallJson(value)) {
      const text = JSON.stringify(value);
      const size = Buffer.byteLength(text);
      this.writeHeader(JSON_TEXT, size, size);
      this.length += this.buffer.write(text, this.length);
    } else this.writeBytes(V8, serialize(value));
  }

  private writeBytes(tag: number, bytes: Uint8Array): void {
    this.writeHeader(tag, bytes.length, bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Returns false, having written nothing, if the text is not ASCII. */
  private writeAscii(text: string): boolean {
    const buffer = this.reserve(2 + text.length);
    let at = this.length;
    buffer[at++] = SHORT_ASCII;
    buffer[at++] = text.length;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 127) return false;
      buffer[at++] = code;
    }
    this.length = at;
    return true;
  }

  private writeHeader(tag: number, word: number, bodySize: number): void {
    const buffer = this.reserve(5 + bodySize);
    buffer[this.length] = tag;
    this.length = buffer.writeInt32LE(word, this.length + 1);
  }

  private reserve(size: number): Buffer {
    if (this.length + size > this.buffer.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.length + size, 2 * this.buffer.length));
      larger.set(this.bytes);
      this.buffer = larger;
    }
    return this.buffer;
  }
}

export class ValueReader {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  read(): unknown {
    const { bytes, at } = this;
    const tag = bytes[at];
    if (tag === SHORT_ASCII) {
      this.at += 2 + (bytes[at + 1] as number);
      return bytes.toString("latin1", at + 2, this.at);
    }
    const word = bytes.readInt32LE(at + 1);
    this.at += 5;
    if (tag === INT32) return word;
    if (tag === UNDEFINED) return undefined;
    this.at += word;
    if (tag === JSON_TEXT) return JSON.parse(bytes.toString("utf8", at + 5, this.at));
    if (tag === FLOAT64) return bytes.readDoubleLE(at + 5);
    if (tag === ASCII) return bytes.toString("latin1", at + 5, this.at);
    const body = bytes.subarray(at + 5, this.at);
    // Copies, so that a small value does not keep its whole block alive.
    if (tag === BUFFER) return Buffer.from(body);
    return tag === UINT8_ARRAY ? new Uint8Array(body) : deserialize(body);
  }
}
