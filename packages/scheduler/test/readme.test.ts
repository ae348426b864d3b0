import { readFileSync } from "node:fs";
import { format } from "node:util";
import { expect, test } from "vitest";
import { patched } from "../../variants/src/index.js";
import * as scheduler from "../src/index.js";

const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
const [driver, batches] = [...readme.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

const printedBy = (code) =>
  new Promise((resolve) => {
    const scope = { ...scheduler, patched, console: { log: (...values) => resolve(format(...values)) } };
    new Function(...Object.keys(scope), code.replace(/^import .*/gm, ""))(...Object.values(scope));
  });

test.each([driver, batches])("example %# prints what it says", async (code) => {
  expect(await printedBy(code)).toBe(code.match(/console\.log.* \/\/ (.*)/)[1]);
});

test.each([1, 3, 40])("the driver also ends with %i map tasks", async (maps) => {
  const sum = (maps * (maps + 1)) / 2;
  expect(await printedBy(driver.replace("MAPS = 5", `MAPS = ${maps}`))).toBe(
    `{ kind: 'succeeded' } [ ${sum}, ${sum} ]`,
  );
});
