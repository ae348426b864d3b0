import { expect, test } from "vitest";
import { importProblems } from "../import-direction.js";
import { rootManifestProblems } from "../root-bundle.js";

const check = (name: string, text: string) =>
  importProblems({ packageName: `@stagelab/${name}`, packageFolder: name, path: `${name}/src/a.ts`, text });

test.each([
  ["cli", 'import { a } from "@stagelab/scheduler"; import "../package.json";'],
  ["fix-pipe", 'import type { A } from "@stagelab/scheduler"; import { spawn } from "node:child_process";'],
  ["scheduler", '// import "@stagelab/cli";'],
])("%s may have %s", (name, text) => {
  expect(check(name, text)).toEqual([]);
});

test.each([
  ["scheduler", 'import type { A } from "@stagelab/variants";', "may not import"],
  ["simulator", 'export * from "@stagelab/runtime";', "may not import"],
  ["cli", 'await import("@stagelab/conformance");', "may not import"],
  ["fix-pipe", 'import { InputError } from "@stagelab/scheduler";', "only `import type`"],
  ["fix-pipe", 'import { type A } from "@stagelab/scheduler";', "only `import type`"],
  ["report", 'import { a } from "../../cli/src/main.js";', "outside its package"],
  ["unheard-of", "", "has no layer"],
])("%s may not have %s", (name, text, problem) => {
  expect(check(name, text)).toEqual([expect.stringContaining(problem)]);
});

test("the root manifest must have just what the bundled packages need", () => {
  const manifest = {
    name: "@stagelab/a",
    dependencies: { "@stagelab/b": "workspace:*", zod: "^4.0.0" },
    imports: { "#worker": "./dist/worker.js", "#data/*": "./data/*", "#package/*": "@stagelab/*" },
  };
  const packages = [{ folder: "a", manifest }];
  const root = {
    name: "root",
    dependencies: { zod: "^4.0.0" },
    imports: { "#data/*": "./a/data/*" },
    files: ["a/data/*"],
  };
  expect(rootManifestProblems(root, packages)).toEqual([]);
  expect(rootManifestProblems({ name: "root", dependencies: { zod: "^3.0.0", old: "1" } }, packages)).toEqual(
    [
      'package.json: dependencies must have "zod": "^4.0.0", as a does',
      'package.json: imports must have "#data/*": "./a/data/*"',
      'package.json: files must have "a/data/*"',
      "package.json: dependencies has old, which no public package needs",
    ],
  );
});
