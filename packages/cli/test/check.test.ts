import { chmodSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

// These need no Java. `pnpm test:spark` runs the command on a real Spark.
const { cwd, stagelab } = inEmptyFolder();
vi.stubEnv("SPARK_HOME", undefined).stubEnv("XDG_CACHE_HOME", join(cwd, "cache")).stubEnv("HOME", cwd);

function folder(name, ...files) {
  mkdirSync(join(cwd, name), { recursive: true });
  for (const file of files) writeFileSync(join(cwd, name, file), "");
}
function failingJava(name, message) {
  writeFileSync(join(cwd, name), `#!/bin/sh\necho '${message}' >&2\nexit 1\n`);
  chmodSync(join(cwd, name), 0o755);
}

const COMPILER = "scala-compiler-2.13.17.jar";
folder("empty");
folder("home/jars", "spark-core_2.13-4.1.2-vendor-7.jar", "spark-core_2.13-4.1.2-tests.jar", COMPILER);
folder("old", "spark-core_2.11-2.3.4.jar", COMPILER);
folder("two", "spark-core_2.13-4.1.1.jar", "spark-core_2.13-4.1.2.jar", COMPILER);
folder("core-only", "spark-core_2.13-4.1.2.jar");
failingJava("java8", "java.lang.UnsupportedClassVersionError: class file version 61.0");
failingJava("other-api", "Jobs.scala:31: error: value createShuffleMapStage is not a member");

test.each([
  ["check", "Spark's jars folder with --jars, or set SPARK_HOME"],
  ["check --jars nowhere", "nowhere: no such folder"],
  ["check --jars java8", "java8: no such folder"],
  ["check --jars empty", "empty: no spark-core jar here"],
  ["check --jars home --against empty", "empty: no spark-core jar here"],
  ["check --jars old", "this is Spark 2.3.4, and stagelab can drive 2.4 and later"],
  ["check --jars two", "keep only one of them"],
  ["check --jars core-only", "no scala-compiler jar here"],
  ["check --jars home --seed 2", "--seed needs --runs"],
  ["check --jars home --java ./none", "there is no program ./none. Spark 4.1.2-vendor-7 needs Java 17 or 21"],
  ["check --jars home --java ./java8", "class file version 61.0). Spark 4.1.2-vendor-7 needs Java 17 or 21"],
  ["check --jars home --java true", "true could not run Spark (it ended with no message)"],
  ["check --jars home --runs 5 --out java8", "findings cannot be saved in java8"],
  ["run incident-minimal --jars empty", "empty: no spark-core jar here"],
])("%s gives one message", async (command, message) => {
  const { status, stdout, stderr } = await stagelab(command);
  expect(stderr).toContain(message);
  expect({ status, stdout, lines: stderr.split("\n").length }).toEqual({ status: 2, stdout: "", lines: 2 });
});

test("a build that the recorder cannot drive is untested throughout, and does not pass", async () => {
  const { status, stdout } = await stagelab("check --jars home --java ./other-api --json");
  const { sparkVersion, faults, findings } = JSON.parse(stdout);
  expect({ status, sparkVersion, findings }).toEqual({
    status: 2,
    sparkVersion: "4.1.2-vendor-7",
    findings: [],
  });
  expect(faults).toContainEqual({
    id: "late-notice",
    status: "untested",
    reason: expect.stringContaining("createShuffleMapStage is not a member"),
  });
  expect(readdirSync(cwd, { recursive: true }).filter((path) => path.includes("recorder-"))).toEqual([]);
});
