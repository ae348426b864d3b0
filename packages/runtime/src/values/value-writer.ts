import { types } from "node:util";
import { serialize } from "node:v8";
import { ByteWriter } from "./byte-writer.js";
import { classOf, ITERATES, refuse } from "./classes.js";
import * as format from "./format.js";
import { UnsendableError } from "./format.js";
import { type Shape, shapeOfKeys } from "./shapes.js";

const MAX_SHORT_LENGTH = 48;
/** Up to here a scan of the objects seen beats a Map. */
const MAX_SCANNED = 16;
/** A Map holds no more than this. */
const MAX_OBJECTS = 2 ** 24;

/** These are seldom enumerable. */
const ERROR_FIELDS = ["name", "message", "stack", "cause"];

const { isProxy } = types;

type Fields = Record<string | symbol, unknown>;

/** Encodes each value at once, so that a task may go on to change an object that it has handed over. */
export class ValueWriter extends ByteWriter {
  private shapes: Map<number, Shape> | undefined = undefined;
  private lastShape: Shape | undefined = undefined;
  /** The objects of the value being written, numbered in the order met. */
  private objects = 0;
  private readonly firstObjects: object[] = [];
  private laterObjects: Map<object, number>[] | undefined = undefined;
  private hasReferences = false;

  /** Throws an `UnsendableError` for a value that would not arrive whole. */
  write(value: unknown): void {
    if (typeof value !== "object" || value === null) {
      this.writeAny(value);
      return;
    }
    const start = this.length;
    this.objects = 0;
    this.hasReferences = false;
    try {
      this.writeObject(value);
    } catch (error) {
      this.length = start;
      throw error;
    } finally {
      this.laterObjects = undefined;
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
      if ((value | 0) === value && (value !== 0 || 1 / value > 0)) this.writeWord(format.INT32, value);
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
    const earlier = this.numberOf(value);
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

  /** Returns -1 for an object that is new in this value, and remembers it. */
  private numberOf(value: object): number {
    const { objects, firstObjects } = this;
    for (let index = Math.min(objects, MAX_SCANNED) - 1; index >= 0; index--)
      if (firstObjects[index] === value) return index;
    if (objects < MAX_SCANNED) firstObjects[objects] = value;
    else {
      this.laterObjects ??= [];
      for (const numbers of this.laterObjects) {
        const number = numbers.get(value);
        if (number !== undefined) return number;
      }
      if ((objects - MAX_SCANNED) % MAX_OBJECTS === 0) this.laterObjects.push(new Map());
      this.laterObjects.at(-1)?.set(value, objects);
    }
    this.objects++;
    return -1;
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
    const items = denseItems(array);
    if (items) {
      this.writeWord(format.ARRAY, items.length);
      for (let index = 0; index < items.length; index++) this.writeAny(items[index]);
    } else {
      this.writeTag(format.WITH_FIELDS);
      this.writeWord(format.EMPTY_ARRAY, array.length);
      this.writeFields(array, Object.keys(array));
    }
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
      this.numberOf({});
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

/** The items of an array that has no hole and no other field, such as the `index` of a match. */
export function denseItems(array: unknown[]): unknown[] | undefined {
  const items = Object.values(array);
  if (items.length !== array.length) return undefined;
  // As many holes as fields would give the same count.
  for (let index = 0; index < items.length; index++) if (!(index in array)) return undefined;
  return items;
}
