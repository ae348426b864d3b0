import { inspect, types } from "node:util";
import { serialize } from "node:v8";
import { ByteWriter } from "./byte-writer.js";
import { classOf, ITERATES, refuse } from "./classes.js";
import * as format from "./format.js";
import { UnsendableError } from "./format.js";
import { ObjectNumbers } from "./object-numbers.js";
import { type Shape, shapeOfKeys } from "./shapes.js";

const MAX_SHORT_LENGTH = 48;
const MAX_SHORT_ARRAY = 1000;
const BYTES_AN_ITEM = 16;

/** These are seldom enumerable. */
const ERROR_FIELDS = ["name", "message", "stack", "cause"];

const { isProxy } = types;

const isInt32 = (value: number): boolean => (value | 0) === value && (value !== 0 || 1 / value > 0);

type Fields = Record<string | symbol, unknown>;

/** Encodes each value at once, so that a task may go on to change an object that it has handed over. */
export class ValueWriter extends ByteWriter {
  private shapes: Map<number, Shape> | undefined = undefined;
  private lastShape: Shape | undefined = undefined;
  /** Of the value being written. */
  private readonly objects = new ObjectNumbers();
  private hasReferences = false;

  /** Throws an `UnsendableError` for a value that would not arrive whole. */
  write(value: unknown): void {
    if (typeof value !== "object" || value === null) {
      this.writeAny(value);
      return;
    }
    const start = this.length;
    this.hasReferences = false;
    try {
      this.writeObject(value);
    } catch (error) {
      this.length = start;
      throw error;
    } finally {
      this.objects.clear();
    }
    if (this.hasReferences) this.buffer[start] = (this.buffer[start] as number) | format.HAS_REFERENCES;
  }

  /** All that a `ValueReader` needs. Nothing can be written afterwards. */
  finish(): Buffer {
    const text = this.shapes ? Array.from(this.shapes.values(), (shape) => shape.text).join("\n") : "";
    const size = text === "" ? 0 : Buffer.byteLength(text);
    if (size > 0) this.writeText(text, size, "utf8");
    const at = this.append(4);
    this.view.setInt32(at, size, true);
    return this.buffer.subarray(0, this.length);
  }

  private writeAny(value: unknown): void {
    if (typeof value === "number") {
      if (isInt32(value)) this.writeWord(format.INT32, value);
      else this.writeDouble(format.FLOAT64, value);
    } else if (typeof value === "string") this.writeString(value);
    else if (value === null) this.writeTag(format.NULL);
    else if (typeof value === "object") this.writeObject(value);
    else if (value === undefined) this.writeTag(format.UNDEFINED);
    else if (typeof value === "boolean") this.writeTag(value ? format.TRUE : format.FALSE);
    else if (typeof value === "bigint") {
      this.writeTag(format.BIGINT);
      this.writeString(String(value));
    } else {
      const name = typeof value === "function" ? `the function ${value.name}`.trim() : String(value);
      throw new UnsendableError(`${name} could not be cloned`);
    }
  }

  private writeString(text: string): void {
    const { length } = text;
    if (length <= MAX_SHORT_LENGTH) {
      const start = this.append(2 + length);
      const { buffer } = this;
      buffer[start] = format.SHORT_LATIN1;
      buffer[start + 1] = length;
      let allBits = 0;
      for (let index = 0; index < length; index++) {
        const code = text.charCodeAt(index);
        allBits |= code;
        buffer[start + 2 + index] = code;
      }
      if (allBits < 256) return;
      this.length = start;
    }
    // UTF-8 would replace a lone surrogate.
    const isAscii = Buffer.byteLength(text) === length;
    const size = isAscii ? length : 2 * length;
    this.writeWord(isAscii ? format.ASCII : format.UTF16, size);
    this.writeText(text, size, isAscii ? "latin1" : "utf16le");
  }

  private writeObject(value: object): void {
    const earlier = this.objects.numberOf(value);
    if (earlier >= 0) {
      this.hasReferences = true;
      this.writeWord(format.REFERENCE, earlier);
      return;
    }
    if (isProxy(value)) throw new UnsendableError("a Proxy could not be cloned; copy it to plain data");
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null)
      this.writeRecord(value as Fields, prototype === null);
    else if (prototype === Array.prototype) this.writeArray(value as unknown[]);
    else this.writeInstance(value, prototype);
  }

  private writeRecord(record: Fields, isBare = false): void {
    if (record[Symbol.iterator] !== undefined || record[Symbol.asyncIterator] !== undefined)
      refuse(record, ITERATES);
    const keys = Object.keys(record);
    const shape = isBare ? undefined : shapeOfKeys(keys);
    if (shape && (shape === this.lastShape || this.declare(shape))) {
      this.writeWord(format.RECORD, shape.id);
      // V8 reads a field fastest by the key that for-in gives. Inherited keys come after all of these.
      let written = 0;
      for (const key in record) {
        if (key !== keys[written]) break;
        this.writeAny(record[key]);
        written++;
      }
      if (written < keys.length) refuse(record, "a getter changed its keys");
    } else {
      this.writeTag(format.WITH_FIELDS);
      this.writeTag(isBare ? format.BARE_OBJECT : format.EMPTY_OBJECT);
      this.writeFields(record, keys);
    }
  }

  /** Returns false if another shape has its id. */
  private declare(shape: Shape): boolean {
    this.shapes ??= new Map();
    const declared = this.shapes.get(shape.id);
    if (declared && declared.text !== shape.text) return false;
    if (!declared) this.shapes.set(shape.id, shape);
    this.lastShape = shape;
    return true;
  }

  private writeFields(object: object, keys: readonly string[]): void {
    this.writeAny(keys.length);
    for (const key of keys) {
      this.writeString(key);
      this.writeAny((object as Fields)[key]);
    }
  }

  private writeArray(array: unknown[]): void {
    if (isDense(array)) {
      const { length } = array;
      if (length > MAX_SHORT_ARRAY) {
        this.expect(length * BYTES_AN_ITEM);
        if (this.writeIntegers(array) || this.writeDoubles(array)) return;
      }
      this.writeWord(format.ARRAY, length);
      for (let index = 0; index < length; index++) this.writeAny(array[index]);
    } else {
      this.writeTag(format.WITH_FIELDS);
      this.writeWord(format.EMPTY_ARRAY, array.length);
      this.writeFields(array, Object.keys(array));
    }
  }

  /** Writes nothing, and returns false, unless every item is a 32-bit integer. */
  private writeIntegers(items: unknown[]): boolean {
    const { length } = items;
    const start = this.length;
    this.writeWord(format.INT32_ARRAY, length);
    const first = this.append(4 * length);
    const { view } = this;
    for (let index = 0; index < length; index++) {
      const item = items[index];
      if (typeof item !== "number" || !isInt32(item)) return this.takeBack(start);
      view.setInt32(first + 4 * index, item, true);
    }
    return true;
  }

  private writeDoubles(items: unknown[]): boolean {
    const { length } = items;
    const start = this.length;
    if (typeof items[0] !== "number") return false;
    this.writeWord(format.FLOAT64_ARRAY, length);
    const first = this.append(8 * length);
    const { view } = this;
    for (let index = 0; index < length; index++) {
      const item = items[index];
      if (typeof item !== "number") return this.takeBack(start);
      view.setFloat64(first + 8 * index, item, true);
    }
    return true;
  }

  private takeBack(start: number): false {
    this.length = start;
    return false;
  }

  private writeInstance(value: object, prototype: object): void {
    const { kind, index } = classOf(value, prototype);
    if (kind === "object") this.writeRecord(value as Fields);
    else if (kind === "array") this.writeArray(value as unknown[]);
    else if (kind === "view") this.writeView(value as ArrayBufferView, index);
    else {
      // Such as the `code` of an error. The keys of a boxed string are its characters.
      const keys = types.isStringObject(value) ? [] : Object.keys(value);
      if (keys.length > 0) this.writeTag(format.WITH_FIELDS);
      if (kind === "date") this.writeDouble(format.DATE, (value as Date).getTime());
      else if (kind === "bytes") this.writeBytes(format.ARRAY_BUFFER, new Uint8Array(value as ArrayBuffer));
      else if (kind === "leaf") this.writeBytes(format.V8, serialize(value));
      else if (kind === "error") {
        this.writeWord(format.ERROR, index);
        this.writeFields(
          value,
          ERROR_FIELDS.filter((key) => Object.hasOwn(value, key) && !keys.includes(key)),
        );
      } else this.writeCollection(kind, value);
      if (keys.length > 0) this.writeFields(value, keys);
    }
  }

  /** A view of part of a buffer takes only that part along, or each row of a matrix would cost the whole matrix. */
  private writeView({ buffer, byteOffset, byteLength }: ArrayBufferView, index: number): void {
    this.writeWord(format.VIEW, index);
    if (byteLength === buffer.byteLength && !types.isSharedArrayBuffer(buffer)) this.writeObject(buffer);
    else {
      // The reader numbers the new buffer among the value's objects.
      this.objects.numberOf({});
      this.writeBytes(format.ARRAY_BUFFER, new Uint8Array(buffer, byteOffset, byteLength));
    }
  }

  private writeCollection(kind: "map" | "set", collection: object): void {
    if (kind === "set") {
      const items = [...(collection as Set<unknown>)];
      this.writeWord(format.SET, items.length);
      for (const item of items) this.writeAny(item);
      return;
    }
    const keys = [...(collection as Map<unknown, unknown>).keys()];
    const values = [...(collection as Map<unknown, unknown>).values()];
    this.writeWord(format.MAP, keys.length);
    for (let index = 0; index < keys.length; index++) {
      this.writeAny(keys[index]);
      this.writeAny(values[index]);
    }
  }
}

/** `inspect` is the one way to list an array's other fields without visiting its items. */
const showsNoField = (array: unknown[]): boolean =>
  inspect(array, { maxArrayLength: 0, depth: 0, customInspect: false }) ===
  `[ ... ${array.length} more items ]`;

/** Whether the array has no hole and no other field, such as the `index` of a match. */
export function isDense(array: unknown[]): boolean {
  const { length } = array;
  if (array.includes(undefined))
    for (let index = 0; index < length; index++) if (!(index in array)) return false;
  return (length > MAX_SHORT_ARRAY && showsNoField(array)) || Object.values(array).length === length;
}
