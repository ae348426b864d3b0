import { ValueReader } from "./value-reader.js";
import { isDense, ValueWriter } from "./value-writer.js";

export function encode(value: unknown): Buffer {
  const writer = new ValueWriter();
  writer.write(value);
  return writer.finish();
}

export const decode = (bytes: Buffer): unknown => new ValueReader(bytes).next();

const isPrimitive = (value: unknown): boolean => typeof value !== "object" || value === null;

/** A copy that shares nothing with `value`. What cannot be sent is refused here, or else when the copy is written. */
export function copyOf(value: unknown): unknown {
  if (isPrimitive(value)) return value;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) {
    const copy = { ...(value as object) };
    if (Object.values(copy).every(isPrimitive)) return copy;
  } else if (prototype === Array.prototype) {
    const items = value as unknown[];
    if (isDense(items) && items.every(isPrimitive)) return items.slice();
  }
  return decode(encode(value));
}
