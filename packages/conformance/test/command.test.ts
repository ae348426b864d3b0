import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { inPackage } from "../src/package-root.js";
import { readRecordings } from "../src/store.js";

const cwd = mkdtempSync(join(tmpdir(), "stagelab-conform-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const conform = (args) =>
  spawnSync(process.execPath, [inPackage("dist/conform.js"), ...args.split(" ")], {
    cwd,
    env: { ...process.env, XDG_CACHE_HOME: cwd },
    encoding: "utf8",
  });
const save = (name, text) => writeFileSync(join(cwd, name), text);

const incident = readRecordings("2.4.1").builtIn.find(({ result }) => result.name === "incident-minimal");
const line = `${JSON.stringify(incident)}\n`;
save("incident.jsonl", line);
save("cut.jsonl", line + line.slice(0, 100));
save("empty.jsonl", "\n");
for (const version of ["2.3.4", "4.1.2"]) {
  mkdirSync(join(cwd, version));
  save(`${version}/spark-core_2.13-${version}.jar`, "");
  save(`${version}/scala-compiler.jar`, "");
}

test("compares a recording with the model of its release, as Windows saves it too", () => {
  save("windows.jsonl", `\uFEFF${line.replace("\n", "\r\n\r\n")}`);
  const { status, stdout } = conform("windows.jsonl --out copy.jsonl");
  expect(stdout).toContain("incident-minimal: Spark 2.4.1 hung; spark-2.4.1 agrees\n");
  expect(status).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, "copy.jsonl"), "utf8"))).toEqual(incident);
});

test("exits 1 and names the place where another variant differs", () => {
  const { status, stdout } = conform("incident.jsonl --variant patched");
  expect(stdout).toMatch(/patched differs\n {2}(step \d+|drain), \w+: Spark .+, model .+/);
  expect(status).toBe(1);
});

test.each([
  ["--quiet", "give either scenarios or --random"],
  ["incident-minimal", "name Spark's jars folder with --jars"],
  ["incident.jsonl --wide", "--wide and --faults need --random"],
  ["cut.jsonl", "cut.jsonl: line 2: "],
  ["empty.jsonl", "empty.jsonl: the file is empty"],
  ["incident.jsonl --out incident.jsonl", "file already exists"],
  ["incident-minimal --jars .", "no spark-core jar here"],
  ["incident-minimal --jars 2.3.4", "this is Spark 2.3.4, and stagelab can drive 2.4 and later"],
  ["incident-minimal --jars 4.1.2 --variant nope", 'unknown variant "nope"'],
  ["incident-minimal --jars 4.1.2 --java ./nope --out new.jsonl", "Spark 4.1.2 needs Java 17"],
])("refuses %s with one message, and changes no file", (args, message) => {
  const { status, stdout, stderr } = conform(args);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(readFileSync(join(cwd, "incident.jsonl"), "utf8")).toBe(line);
  expect(existsSync(join(cwd, "new.jsonl"))).toBe(false);
});
