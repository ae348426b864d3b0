import { inspect } from "node:util";
import { UnsendableError } from "./format.js";

/** What an instance is sent as. A `leaf` goes to V8, and so does a `view`, whose keys are not fields. */
type Kind = "object" | "array" | "map" | "set" | "date" | "leaf" | "view";

interface SendableClass {
  readonly kind: Kind;
  /** A class of the user's own, which arrives as the built-in one that it extends. */
  readonly isDerived: boolean;
  readonly hasMethods: boolean;
}

/** By name, since a `vm` context has built-in classes of its own. */
const BUILT_IN: readonly (readonly [RegExp, Kind])[] = [
  [/^Object$/, "object"],
  [/^Array$/, "array"],
  [/^Map$/, "map"],
  [/^Set$/, "set"],
  [/^Date$/, "date"],
  [/^(RegExp|ArrayBuffer|Boolean|Number|BigInt|(Eval|Range|Reference|Syntax|Type|URI)?Error)$/, "leaf"],
  [/^(\w+\d(Clamped)?Array|DataView|String)$/, "view"],
];

const known = new WeakMap<object, SendableClass>();

export function refuse(value: object, why: string): never {
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  // An iterator has no constructor of its own.
  const className = value.constructor?.name;
  const name = className && className !== "Object" && className !== "Iterator" ? className : tag;
  throw new UnsendableError(`an instance of ${name} could not be cloned: ${why}`);
}

export const ITERATES = "a copy could not be iterated; spread it into an array";
const CONVERT = "convert it to plain data";

const sourceOf = (prototype: object): string =>
  Object.hasOwn(prototype, "constructor") && typeof prototype.constructor === "function"
    ? Function.prototype.toString.call(prototype.constructor)
    : "";

const isBuiltIn = (prototype: object): boolean => /\{\s*\[native code\]\s*\}$/.test(sourceOf(prototype));

/** A copy has no prototype of its own. A method that is missing fails loudly; any other loss would not. */
function inspectClass(value: object): SendableClass {
  const derived: object[] = [];
  let base: object | null = Object.getPrototypeOf(value);
  for (; base && !isBuiltIn(base); base = Object.getPrototypeOf(base)) derived.push(base);
  const baseName = base?.constructor.name ?? "Object";
  const kind = BUILT_IN.find(([names]) => names.test(baseName))?.[1];
  const iterates = Symbol.iterator in value || Symbol.asyncIterator in value;
  if (iterates && (kind ?? "object") === "object") refuse(value, ITERATES);
  if (!kind) refuse(value, baseName === "Promise" ? "await it first" : CONVERT);
  let hasMethods = false;
  for (const prototype of derived) {
    for (const key of Reflect.ownKeys(prototype)) {
      if (key === "constructor" || key === inspect.custom) continue;
      const member = Object.getOwnPropertyDescriptor(prototype, key) as PropertyDescriptor;
      const isCalledUnseen = typeof key === "symbol" || key === "toJSON" || key in (base ?? {});
      if (typeof member.value !== "function" || isCalledUnseen)
        refuse(value, `a copy would lack its ${member.get ? "getter" : "member"} ${String(key)}; ${CONVERT}`);
      hasMethods = true;
    }
    if (/\.#[\p{L}_$]/u.test(sourceOf(prototype)))
      refuse(value, `a copy would lack its private fields; ${CONVERT}`);
  }
  return { kind, isDerived: derived.length > 0, hasMethods };
}

/** Throws unless a copy of `value` would hold all of its data. */
export function kindOf(value: object, prototype: object): Kind {
  let found = known.get(prototype);
  if (!found) {
    found = inspectClass(value);
    known.set(prototype, found);
  }
  if (found.isDerived && found.kind === "object") {
    const fields = Object.keys(value).length;
    // With methods and no fields, its state is in a WeakMap, as when private fields are compiled away.
    if (fields < Reflect.ownKeys(value).length || (fields === 0 && found.hasMethods))
      refuse(value, `a copy would lack its hidden state; ${CONVERT}`);
  }
  return found.kind;
}
