import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBlocks, ShuffleFile } from "../src/shuffle/shuffle-file.js";
import { temporaryDirectory } from "./harness.js";

test("a file has no name until it is whole, and any cut or changed byte fails a reader", () => {
  const directory = temporaryDirectory();
  const path = join(directory, "output");
  const file = new ShuffleFile(path);
  file.writeSegment([Buffer.from("first"), undefined, Buffer.from("last")], true);
  expect(readdirSync(directory)).not.toContain("output");
  file.commit(path);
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
