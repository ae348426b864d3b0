import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { temporaryDirectory } from "./harness.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** A project outside the checkout, with the built package installed. */
function project() {
  const cwd = temporaryDirectory();
  mkdirSync(join(cwd, "node_modules/@stagelab"), { recursive: true });
  symlinkSync(PACKAGE, join(cwd, "node_modules/@stagelab/runtime"));
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  return { cwd, node: (...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8" }) };
}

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
