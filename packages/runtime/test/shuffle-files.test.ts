import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readBlocks, ShuffleWriter } from "../src/shuffle-file.js";
import { ValueReader, ValueWriter } from "../src/value-codec.js";
import { temporaryDirectory } from "./harness.js";

test("any structured value comes back as a structured clone would", () => {
  const value = fc.oneof(
    fc.anything({ withBigInt: true, withDate: true, withMap: true, withSet: true, withSparseArray: true }),
    fc.string({ unit: "binary" }),
    fc.string({ maxLength: 200, size: "max" }),
    fc.double(),
    fc.uint8Array(),
    fc.constantFrom(
      "\ud800",
      -0,
      2 ** 31,
      [undefined],
      { a: Number.NaN },
      new Float64Array([1.5]),
      "x".repeat(5000),
    ),
  );
  const property = fc.property(fc.array(value), (values) => {
    const writer = new ValueWriter();
    for (const item of values) writer.write(item);
    const reader = new ValueReader(writer.bytes);
    for (const item of values) expect(reader.read()).toEqual(structuredClone(item));
    expect(reader.done).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a Buffer stays a Buffer", () => {
  const writer = new ValueWriter();
  writer.write(Buffer.from("bytes"));
  expect(new ValueReader(writer.bytes).read()).toStrictEqual(Buffer.from("bytes"));
});

test("a file has no name until it is whole, and any cut or changed byte fails a reader", () => {
  const directory = temporaryDirectory();
  const path = join(directory, "output");
  const writer = new ShuffleWriter(path, 3);
  for (const key of [0, 2, 3]) writer.add([key, "value"]);
  expect(readdirSync(directory)).not.toContain("output");
  writer.commit();
  const readAll = () => [0, 1, 2].map((reducer) => [...readBlocks(path, reducer)]);
  const blocks = readAll();
  expect(blocks.map(({ length }) => length)).toEqual([1, 0, 1]);

  const whole = readFileSync(path);
  const offsetOfEmptyBlock = [16, 17, 18, 19];
  for (let at = 0; at < whole.length; at++) {
    writeFileSync(path, whole.subarray(0, at));
    expect(readAll).toThrow("cut short");
    writeFileSync(path, whole.with(at, whole[at] ^ 1));
    if (offsetOfEmptyBlock.includes(at)) expect(readAll()).toEqual(blocks);
    else expect(readAll).toThrow();
  }
  writeFileSync(path, Buffer.alloc(whole.length));
  expect(readAll).toThrow("damaged");
});
