import { deserialize } from "node:v8";
import { viewOf } from "./byte-writer.js";
import { BUFFER_INDEX, ERRORS, VIEWS } from "./classes.js";
import * as format from "./format.js";
import { type Shape, setField, shapeFromText } from "./shapes.js";

/** V8 copies a slice of a string up to this length. A longer one would keep the whole string alive. */
const MAX_COPIED_SLICE = 12;
const WINDOW_BYTES = 16_384;

/** Decodes what a `ValueWriter` has finished. */
export class ValueReader {
  private at = 0;
  private readonly end: number;
  private readonly view: DataView;
  private readonly shapes: Map<number, Shape> | undefined = undefined;
  private lastShape: Shape | undefined = undefined;
  /** The objects of the value being read, if it has references. */
  private objects: object[] | undefined = undefined;
  /** Some of the bytes as text. Slicing it is several times as fast as a call into Node for each short string. */
  private window = "";
  private windowStart = 0;

  constructor(private readonly bytes: Buffer) {
    this.view = viewOf(bytes);
    const shapesEnd = bytes.length - 4;
    this.end = shapesEnd - this.view.getInt32(shapesEnd, true);
    if (this.end === shapesEnd) return;
    this.shapes = new Map();
    for (const text of bytes.toString("utf8", this.end, shapesEnd).split("\n")) {
      const shape = shapeFromText(text);
      this.shapes.set(shape.id, shape);
    }
  }

  get done(): boolean {
    return this.at >= this.end;
  }

  next(): unknown {
    const tag = this.bytes[this.at++] as number;
    if (tag === format.INT32) return this.word();
    if (tag === format.SHORT_LATIN1) return this.shortString();
    if (tag === format.FLOAT64) return this.double();
    if (tag === format.RECORD) return this.record();
    return this.other(tag);
  }

  private word(): number {
    this.at += 4;
    return this.view.getInt32(this.at - 4, true);
  }

  private double(): number {
    this.at += 8;
    return this.view.getFloat64(this.at - 8, true);
  }

  private body(): Buffer {
    const size = this.word();
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }

  private text(size: number, encoding: BufferEncoding): string {
    this.at += size;
    return this.bytes.toString(encoding, this.at - size, this.at);
  }

  private shortString(): string {
    const length = this.bytes[this.at++] as number;
    if (length > MAX_COPIED_SLICE) return this.text(length, "latin1");
    const start = this.at;
    this.at += length;
    if (this.at > this.windowStart + this.window.length) {
      this.window = this.bytes.toString("latin1", start, start + WINDOW_BYTES);
      this.windowStart = start;
    }
    return this.window.slice(start - this.windowStart, this.at - this.windowStart);
  }

  private record(): object {
    const id = this.word();
    if (id !== this.lastShape?.id) this.lastShape = this.shapes?.get(id);
    const shape = this.lastShape as Shape;
    return this.objects ? shape.fill(this.met({}), this) : shape.build(this);
  }

  /** An object is numbered before its contents are read, since they may refer to it. */
  private met<Value extends object>(object: Value): Value {
    this.objects?.push(object);
    return object;
  }

  // Two loops, so that V8 keeps the items of each kind of array unboxed.
  private integers(): number[] {
    const items = new Array<number>(this.word());
    for (let index = 0; index < items.length; index++) items[index] = this.word();
    return items;
  }

  private doubles(): number[] {
    const items = new Array<number>(this.word());
    for (let index = 0; index < items.length; index++) items[index] = this.double();
    return items;
  }

  private bufferView(): ArrayBufferView {
    const index = this.word();
    // The view was numbered before its buffer, though it can be made only after it.
    const place = this.objects?.push(this) ?? 0;
    const buffer = this.next() as ArrayBuffer;
    const View = VIEWS[index] as new (buffer: ArrayBuffer) => ArrayBufferView;
    const view = index === BUFFER_INDEX ? Buffer.from(buffer) : new View(buffer);
    if (this.objects) this.objects[place - 1] = view;
    return view;
  }

  private error(): Error {
    const error = this.met(new (ERRORS[this.word()] as ErrorConstructor)());
    for (let left = this.next() as number; left > 0; left--) {
      const key = this.next() as string;
      Object.defineProperty(error, key, { value: this.next(), writable: true, configurable: true });
    }
    return error;
  }

  private other(tag: number): unknown {
    switch (tag) {
      case format.UNDEFINED:
        return undefined;
      case format.NULL:
        return null;
      case format.TRUE:
        return true;
      case format.FALSE:
        return false;
      case format.ASCII:
        return this.text(this.word(), "latin1");
      case format.UTF16:
        return this.text(this.word(), "utf16le");
      case format.BIGINT:
        return BigInt(this.next() as string);
      case format.ARRAY: {
        const length = this.word();
        const array = this.met(new Array(length));
        for (let index = 0; index < length; index++) array[index] = this.next();
        return array;
      }
      case format.INT32_ARRAY:
        return this.met(this.integers());
      case format.FLOAT64_ARRAY:
        return this.met(this.doubles());
      case format.WITH_FIELDS: {
        const object = this.next() as object;
        for (let left = this.next() as number; left > 0; left--)
          setField(object, this.next() as string, this.next());
        return object;
      }
      case format.EMPTY_OBJECT:
        return this.met({});
      case format.EMPTY_ARRAY:
        return this.met(new Array(this.word() >>> 0));
      case format.MAP: {
        const map = this.met(new Map());
        for (let left = this.word(); left > 0; left--) map.set(this.next(), this.next());
        return map;
      }
      case format.SET: {
        const set = this.met(new Set());
        for (let left = this.word(); left > 0; left--) set.add(this.next());
        return set;
      }
      case format.DATE:
        return this.met(new Date(this.double()));
      case format.BARE_OBJECT:
        return this.met(Object.create(null));
      // It copies, so that a small value neither shows its neighbours nor keeps its whole block alive.
      case format.ARRAY_BUFFER:
        return this.met(new Uint8Array(this.body()).buffer);
      case format.VIEW:
        return this.bufferView();
      case format.ERROR:
        return this.error();
      case format.V8:
        return this.met(deserialize(Buffer.from(this.body())));
      case format.REFERENCE:
        return this.objects?.[this.word()];
      default:
        return this.withReferences(tag - format.HAS_REFERENCES);
    }
  }

  private withReferences(tag: number): unknown {
    if (tag < 0) throw new Error("an encoded value has an unknown tag");
    this.objects = [];
    const value = tag === format.RECORD ? this.record() : this.other(tag);
    this.objects = undefined;
    return value;
  }
}
