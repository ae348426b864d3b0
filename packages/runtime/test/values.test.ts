import { inspect } from "node:util";
import { deserialize, serialize } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { copyOf, decode, encode } from "../src/values/copy.js";
import { ValueReader } from "../src/values/value-reader.js";
import { ValueWriter } from "../src/values/value-writer.js";

const sent = (value) => decode(encode(value));

/** Everything that can be seen of a value: its types, the order of its keys, its holes, and which objects are one. */
function portrait(value, seen = new Map()) {
  if (typeof value !== "object" || value === null) return inspect(value, { maxStringLength: null });
  if (seen.has(value)) return `object ${seen.get(value)}`;
  seen.set(value, seen.size);
  const isCollection = value instanceof Map || value instanceof Set;
  const items = value instanceof Map ? [...value].flat() : isCollection ? [...value] : [];
  return {
    // V8 gives a prototype to an object that has none. A test below covers those.
    class: Object.getPrototypeOf(value)?.constructor.name ?? "Object",
    own: Array.isArray(value) ? value.length : value instanceof RegExp ? String(value) : value.getTime?.(),
    items: items.map((item) => portrait(item, seen)),
    fields: Object.entries(value).map(([key, field]) => [key, portrait(field, seen)]),
  };
}

const anything = fc.oneof(
  fc.anything({
    key: fc.oneof(fc.string(), fc.constantFrom("a", "b", "0", "__proto__", '"}', "\n", "\ud800")),
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSet: true,
    withSparseArray: true,
    withTypedArray: true,
    withUnicodeString: true,
  }),
  fc.string({ unit: "binary" }),
  fc.string({ maxLength: 200, size: "max" }),
  fc.dictionary(fc.string(), fc.integer(), { minKeys: 60, maxKeys: 70 }),
  fc.double(),
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.constantFrom("\ud800", "été", -0, 2 ** 31, /a/gi, "abc".match(/(?<letter>b)/), "x".repeat(20_000)),
);

/** Adds fields to the arrays and records of a value, which point at others of its objects or at themselves. */
function tangle([value, links]) {
  const objects = [];
  const collect = (part) => {
    if (typeof part !== "object" || part === null) return;
    objects.push(part);
    Object.values(part instanceof Map || part instanceof Set ? [...part.values()] : part).forEach(collect);
  };
  const copy = deserialize(serialize(value));
  collect(copy);
  const holders = objects.filter((part) => [Object, Array].includes(Object.getPrototypeOf(part).constructor));
  for (const [from, key, to] of holders.length > 0 ? links : [])
    holders[from % holders.length][key] = objects[to % objects.length];
  return copy;
}

test("any value comes back exactly as from v8.serialize", () => {
  const links = fc.array(fc.tuple(fc.nat(), fc.constantFrom("0", "3", "extra"), fc.nat()), { maxLength: 3 });
  const value = fc.oneof(anything, fc.tuple(fc.array(anything), links).map(tangle));
  const property = fc.property(fc.array(value, { maxLength: 4 }), (values) => {
    const writer = new ValueWriter();
    for (const item of values) writer.write(item);
    const reader = new ValueReader(writer.finish());
    for (const item of values) {
      const expected = JSON.stringify(portrait(deserialize(serialize(item))));
      expect(JSON.stringify(portrait(reader.next()))).toBe(expected);
      expect(JSON.stringify(portrait(sent(copyOf(item))))).toBe(expected);
    }
    expect(reader.done).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.VALUE_RUNS ?? 300) });
});

test("a match keeps its index, and an object held twice stays one", () => {
  expect(sent("abc".match(/b/))).toMatchObject(Object.assign(["b"], { index: 1, input: "abc" }));
  const row = { n: 1 };
  const [first, second] = sent([row, row]);
  expect(first).toBe(second);
  const holeAndField = Object.assign(new Array(2), { 0: "a", extra: "b" });
  expect(Object.entries(sent(holeAndField))).toEqual(Object.entries(holeAndField));
});

test("a long array arrives whole, wherever its one odd item, hole or field is", () => {
  const long = (item) => Array.from({ length: 3000 }, (_, index) => item(index));
  for (const item of [(n) => n - 9, (n) => n / 4, (n) => `${n}`, (n) => ({ n })]) {
    for (const at of [0, 1500, 2999]) {
      const holed = long(item);
      delete holed[at];
      const odd = [-0, 2 ** 31, Number.NaN, "7", null, undefined].map((other) => long(item).with(at, other));
      for (const array of [...odd, holed, Object.assign(long(item), { unit: "ms" })])
        expect(Object.entries(sent(array))).toStrictEqual(Object.entries(array));
    }
  }
});

test("objects that are held twice stay one among thousands", () => {
  const rows = Array.from({ length: 3000 }, (_, n) => ({ n }));
  const numbers = rows.map(({ n }) => n);
  const copy = sent([numbers, rows.slice(0, 100), rows[50], rows, rows.toReversed(), numbers]);
  expect(copy[2]).toBe(copy[1][50]);
  expect(copy[4].every((row, index) => row === copy[3][2999 - index])).toBe(true);
  expect(copy[3]).toEqual(rows);
  expect(copy[5]).toBe(copy[0]);
});

test("many records of one shape are read like the first, whatever their keys", () => {
  for (const key of ["__proto__", '": process.exit(), "', "\u2028", "7"]) {
    const rows = Array.from({ length: 300 }, (_, n) => ({ text: `row ${n}`.repeat(n % 9), [key]: n }));
    expect(portrait(sent(rows))).toEqual(portrait(rows));
  }
});

test("equal values have equal bytes, however V8 holds them", () => {
  const asDoubles = [0.5, 2];
  asDoubles[0] = 1;
  expect(encode(new Map([["€ab".slice(1), asDoubles]]))).toEqual(encode(new Map([["ab", [1, 2]]])));
});

test.each([Float32Array, Uint8Array, BigInt64Array])("a %o has a buffer of its own bytes alone", (View) => {
  const whole = new View(3).fill(View === BigInt64Array ? 7n : 7);
  for (const copy of [sent(whole), copyOf(whole), sent(new Error("", { cause: whole })).cause]) {
    expect(copy).toStrictEqual(structuredClone(whole));
    expect([copy.byteOffset, copy.buffer.byteLength]).toEqual([0, whole.byteLength]);
  }
  const [part, again, list] = sent([...Array(2).fill(whole.subarray(1)), [1]]);
  expect([part.buffer.byteLength, again === part, list]).toEqual([2 * View.BYTES_PER_ELEMENT, true, [1]]);
});

test("a Buffer shows no pool, and views of one buffer still share it", () => {
  expect(sent(Buffer.from("abc")).buffer.byteLength).toBe(3);
  const floats = new Float32Array(3);
  const copy = sent({ floats, bytes: new DataView(floats.buffer), buffer: floats.buffer });
  expect([copy.floats.buffer === copy.buffer, copy.bytes.buffer === copy.buffer]).toEqual([true, true]);
});

test("an object with no prototype still has none", () => {
  const counts = Object.assign(Object.create(null), { word: 1 });
  for (const copy of [sent(counts), copyOf(counts), sent("a".match(/(?<word>a)/)).groups]) {
    expect(Object.keys(copy)).toEqual(["word"]);
    expect(copy.constructor).toBeUndefined();
  }
});

test("built-in classes arrive, from any context, and an error keeps its stack and cause", () => {
  const error = new TypeError("outer", { cause: new Error("inner") });
  expect(sent(error)).toMatchObject({ stack: error.stack, cause: { message: "inner" } });
  expect(sent(error)).toBeInstanceOf(TypeError);
  expect(sent(runInNewContext("({ list: [new Date(5)] })"))).toStrictEqual({ list: [new Date(5)] });
  expect(sent(Object.assign(new RangeError("far"), { code: "E_FAR" }))).toMatchObject({
    name: "RangeError",
    message: "far",
    code: "E_FAR",
  });
});

test.each([
  [
    /Refund .* spread it/,
    new (class Refund {
      amount = 1;
    })(),
  ],
  [
    /Price .* class would not arrive/,
    new (class Price {
      get total() {
        return 1;
      }
    })(),
  ],
  [/Counter .* class would not arrive/, new (class Counter extends Map {})()],
  [/Rows .* class would not arrive/, new (class Rows extends Array {})()],
  [/RowError .* class would not arrive/, new (class RowError extends Error {})()],
  [/Object .* class would not arrive/, Object.create({ colour: "red" })],
  [/URL could not/, new URL("file:///")],
  [/URLSearchParams could not/, new URLSearchParams("a=1")],
  [/Promise .* await it/, Promise.resolve()],
  [/WeakMap could not/, new WeakMap()],
  [/Generator .* spread it/, (function* () {})()],
  [/Map Iterator .* spread it/, new Map().keys()],
  [/spread it/, { *[Symbol.iterator]() {} }],
  [/Proxy/, new Proxy({}, {})],
  [/function parse/, function parse() {}],
  [/Symbol\(s\)/, Symbol("s")],
])("what a copy would spoil is refused, at any depth: %s", (message, value) => {
  for (const holder of [
    value,
    { rows: [value] },
    new Map([[1, new Set([value])]]),
    new Error("", { cause: value }),
  ])
    expect(() => encode(holder)).toThrow(message);
});
