import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { publicPackages, ROOT, tarballName, type WorkspacePackage } from "../workspace.js";
import { testInstalledCli } from "./installed-cli.js";
import { expectWholeReadme, installInEmptyProject, run, scratchFolder } from "./project.js";

const packages = publicPackages();
const names = packages.map(({ manifest }) => manifest.name);
const folder = scratchFolder();
const packageOf = (name: string) =>
  packages.find(({ manifest }) => manifest.name === name) as WorkspacePackage;
const tarballOf = (name: string) => join(folder, tarballName(packageOf(name).manifest));

/** Runs the first example of the README that the tarball carries. One that needs a Spark is only parsed without one. */
async function runExample(project: string, name: string): Promise<void> {
  const readme = readFileSync(join(project, "node_modules", name, "README.md"), "utf8");
  const example = readme.match(/^```js\n(.*?)^```/ms)?.[1] ?? "";
  expect(example).toContain(name);
  writeFileSync(join(project, "example.js"), example);
  const lacksSpark = example.includes("SPARK_HOME") && !process.env.SPARK_HOME;
  await run(project, process.execPath, [...(lacksSpark ? ["--check"] : []), "example.js"]);
}

async function checkTypes(project: string, modules: readonly string[]): Promise<void> {
  writeFileSync(
    join(project, "use.ts"),
    modules.map((name, at) => `export * as m${at} from "${name}";\n`).join(""),
  );
  const nodeTypes = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
  await run(project, "tsc", ["use.ts", "--noEmit", "--strict", "--module", "nodenext", ...nodeTypes]);
}

beforeAll(() => run(ROOT, "pnpm", ["tarballs", folder]).then(() => {}));

describe.each(names)("%s", (name) => {
  test("carries the licence", async () => {
    const licence = await run(folder, "tar", ["-xOzf", tarballOf(name), "package/LICENSE"]);
    expect(licence).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
  });

  test("has what its README points at", () => expectWholeReadme(tarballOf(name), packageOf(name).folder));

  test("passes publint and attw", async () => {
    await run(ROOT, "publint", ["run", tarballOf(name), "--strict"]);
    await run(ROOT, "attw", [tarballOf(name), "--profile", "esm-only", "--no-definitely-typed"]);
  });
});

describe.each(names.filter((name) => name.includes("/fix-")))("%s alone", (name) => {
  const project = scratchFolder();
  beforeAll(() => installInEmptyProject(project, [tarballOf(name)]));

  test("brings no other stagelab package", () => {
    expect(readdirSync(join(project, "node_modules/@stagelab"))).toHaveLength(1);
  });

  test("runs the example in its README", () => runExample(project, name));

  test("has types that resolve", () => checkTypes(project, [name]));
});

describe("all the tarballs", () => {
  const project = scratchFolder();
  const libraries = names.filter((name) => name !== "@stagelab/cli");
  beforeAll(() => installInEmptyProject(project, names.map(tarballOf)));

  testInstalledCli(project);
  test.each(libraries)("the example in the README of %s runs", (name) => runExample(project, name));
  test("have types that resolve", () => checkTypes(project, libraries));
});
