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
    class: Object.getPrototypeOf(value).constructor.name,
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

test("an instance that holds only fields arrives as plain data", () => {
  class Point {
    x = 1;
    norm() {}
  }
  expect(sent(new Point())).toStrictEqual({ x: 1 });
  expect(sent(runInNewContext("({ list: [new Date(5)] })"))).toStrictEqual({ list: [new Date(5)] });
  expect(sent(Object.assign(new RangeError("far"), { code: "E_FAR" }))).toMatchObject({
    name: "RangeError",
    message: "far",
    code: "E_FAR",
  });
});

const hidden = new WeakMap();

test.each([
  [
    /Price .* getter total/,
    new (class Price {
      get total() {
        return 1;
      }
    })(),
  ],
  [
    /Money .* private fields/,
    new (class Money {
      #cents = 1;
      currency = "EUR";
      cents() {
        return this.#cents;
      }
    })(),
  ],
  [
    /Secret .* hidden state/,
    new (class Secret {
      read() {
        return hidden.get(this);
      }
    })(),
  ],
  [
    /Id .* member toString/,
    new (class Id {
      n = 1;
      toString() {
        return "1";
      }
    })(),
  ],
  [
    /Counter .* member get/,
    new (class Counter extends Map {
      get() {
        return 0;
      }
    })(),
  ],
  [/Object .* member colour/, Object.create({ colour: "red" })],
  [/URL could not/, new URL("file:///")],
  [/URLSearchParams could not/, new URLSearchParams("a=1")],
  [/Promise .* await it/, Promise.resolve()],
  [/WeakMap could not/, hidden],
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
