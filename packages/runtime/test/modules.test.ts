import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE, project } from "./harness.js";

const IMPORTS = 'import { defineJob, isExecutor, resultStage, runJob } from "@stagelab/runtime";';
const giving = (value) => `() => resultStage({ name: "same", partitions: 1, run: () => ${value} })`;
const JITI = join(PACKAGE, "node_modules/jiti/lib/jiti-cli.mjs");

test.each([
  ["jobs.js", []],
  ["jobs.ts", [JITI]],
])("each job of %s runs as itself, exported or not", (name, loader) => {
  const { node } = project({
    [name]: `${IMPORTS}
      const make = (n) => defineJob(import.meta.url, ${giving("n")});
      export const named = defineJob(import.meta.url, ${giving('"named"')});
      const first = defineJob(import.meta.url, ${giving('"default"')});
      export default first;
      const made = [make(1), make(2)];
      if (!isExecutor) for (const job of [named, first, made[1]]) console.log(...(await runJob(job)));`,
  });
  expect(node(...loader, name)).toBe("named\ndefault\n2\n");
});

test("a job that only the driver defines is not taken for another", () => {
  const { node } = project({
    "job.js": `${IMPORTS}
      if (!isExecutor) await runJob(defineJob(import.meta.url, ${giving(1)}));
      export default defineJob(import.meta.url, ${giving(2)});`,
  });
  expect(() => node("job.js")).toThrow(/loading it does not define this job/);
});

test("executors see the driver's arguments", () => {
  const { node } = project({
    "job.js": `${IMPORTS}
      const args = process.argv.slice(2);
      const job = defineJob(import.meta.url, ${giving("args")});
      if (!isExecutor) console.log(JSON.stringify(await runJob(job)));`,
  });
  expect(JSON.parse(node("job.js", "in put.txt", "--fast"))).toEqual([["in put.txt", "--fast"]]);
});

test("a job compiled to CommonJS runs, and a bundled runtime says why it cannot", async () => {
  const source = (module) => `${IMPORTS}
    const job = defineJob(${module}, ${giving(7)});
    export default job;
    if (!isExecutor) runJob(job).then(console.log);`;
  const { cwd, node } = project({ "cjs.js": source("__filename"), "esm.js": source("import.meta.url") });
  const { build } = createRequire(createRequire(import.meta.url).resolve("tsup"))("esbuild");
  const compile = (entry, outfile, options) =>
    build({
      absWorkingDir: cwd,
      entryPoints: [entry],
      outfile,
      platform: "node",
      logLevel: "silent",
      ...options,
    });

  await compile("cjs.js", "plain.cjs", { format: "cjs" });
  expect(node("plain.cjs")).toBe("[ 7 ]\n");
  await compile("esm.js", "external.mjs", { format: "esm", bundle: true, external: ["@stagelab/runtime"] });
  expect(node("external.mjs")).toBe("[ 7 ]\n");
  for (const [entry, format] of [
    ["cjs.js", "cjs"],
    ["esm.js", "esm"],
  ]) {
    const bundle = `bundle.${format === "cjs" ? "cjs" : "mjs"}`;
    await compile(entry, bundle, { format, bundle: true });
    expect(() => node(bundle)).toThrow(/InputError: @stagelab\/runtime .* cannot be bundled/);
  }
});
