import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE, project } from "./harness.js";

test("the README's example prints what it says", () => {
  const { cwd, node } = project();
  const [, example] = readFileSync(join(PACKAGE, "README.md"), "utf8").match(/^```js\n(.*?)^```/ms);
  writeFileSync(join(cwd, "example.js"), example);
  expect(node("example.js").trim()).toBe(example.match(/console\.log.* \/\/ (.*)/)[1]);
});

test("the manual's word count, in TypeScript", () => {
  const { cwd, node } = project();
  copyFileSync(join(PACKAGE, "../../docs/examples/word-count.ts"), join(cwd, "word-count.ts"));
  writeFileSync(join(cwd, "a.txt"), "\uFEFFTo be, or not\r\n\r\nto be");
  writeFileSync(join(cwd, "b.txt"), "Être ou ne pas être: to be\n");
  const output = node(join(PACKAGE, "node_modules/jiti/lib/jiti-cli.mjs"), "word-count.ts", "a.txt", "b.txt");
  expect(output).toBe("3 be\n3 to\n2 être\n1 ne\n1 not\n");
});
