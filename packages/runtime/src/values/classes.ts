import { UnsendableError } from "./format.js";

export const VIEWS = [
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  BigUint64Array,
  BigInt64Array,
  DataView,
] as const;

export const ERRORS = [
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
] as const;

/** How an instance of a built-in class is sent. `index` is its place in `VIEWS` or `ERRORS`. A `leaf` goes to V8. */
interface Sendable {
  readonly kind: "object" | "array" | "map" | "set" | "date" | "bytes" | "leaf" | "view" | "error";
  readonly index: number;
}

const named = (kind: Sendable["kind"], classes: readonly { name: string }[]): [string, Sendable][] =>
  classes.map(({ name }, index) => [name, { kind, index }]);

/** By name, since a `vm` context has built-in classes of its own. */
const SENDABLE = new Map([
  ...named("object", [Object]),
  ...named("array", [Array]),
  ...named("map", [Map]),
  ...named("set", [Set]),
  ...named("date", [Date]),
  ...named("bytes", [ArrayBuffer]),
  ...named("leaf", [RegExp, Boolean, Number, BigInt, String]),
  ...named("view", VIEWS),
  ...named("error", ERRORS),
]);

/** A Buffer is the one class of Node's own that is sent. */
export const BUFFER_INDEX = VIEWS.length;

const known = new WeakMap<object, Sendable>([[Buffer.prototype, { kind: "view", index: BUFFER_INDEX }]]);

export function refuse(value: object, why: string): never {
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  // An iterator has no constructor of its own.
  const className = value.constructor?.name;
  const name = className && className !== "Object" && className !== "Iterator" ? className : tag;
  throw new UnsendableError(`an instance of ${name} could not be cloned: ${why}`);
}

export const ITERATES = "a copy could not be iterated; spread it into an array";

function adviceFor(value: object): string {
  if (value instanceof Promise) return "await it first";
  if (Symbol.iterator in value || Symbol.asyncIterator in value)
    return "its class would not arrive; spread it into an array";
  return "its class would not arrive; spread it, as in { ...value }, or convert it to plain data";
}

/** Throws unless the copy would be of the same class, so that `instanceof` and its methods work as before. */
export function classOf(value: object, prototype: object): Sendable {
  let found = known.get(prototype);
  if (found) return found;
  const isBuiltIn =
    Object.hasOwn(prototype, "constructor") && String(prototype.constructor).endsWith("{ [native code] }");
  found = isBuiltIn ? SENDABLE.get(prototype.constructor.name) : undefined;
  if (!found) refuse(value, adviceFor(value));
  known.set(prototype, found);
  return found;
}
