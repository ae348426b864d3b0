import { chmodSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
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
const jarOf = (name) => zipSync({ [`org/apache/spark/scheduler/${name}.class`]: new Uint8Array(1) });
folder("patched", COMPILER);
for (const name of ["spark-core_2.13-4.1.2.jar", "patch.jar"])
  writeFileSync(join(cwd, "patched", name), jarOf("Stage"));
folder("stock", COMPILER);
writeFileSync(join(cwd, "stock/spark-core_2.13-4.1.2.jar"), jarOf("Stage"));
writeFileSync(join(cwd, "other.jar"), jarOf("Other"));
writeFileSync(join(cwd, "docs.diff"), "--- a/docs/a.md\n+++ b/docs/a.md\n@@ -1 +1 @@\n-a\n+b\n");
writeFileSync(
  join(cwd, "core.diff"),
  "\uFEFF--- a/core/src/main/scala/A.scala\r\n+++ b/core/src/main/scala/A.scala\r\n@@ -1 +1 @@\r\n-a\r\n+b\r\n",
);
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
  ["check --jars patched", "both hold org/apache/spark/scheduler/Stage.class, and Java may load either"],
  ["check --jars home --markdown", "--markdown needs --with or --against"],
  ["check --jars home --source empty", "--source needs --with"],
  ["check --jars home --with none.scala", "none.scala: no such file or folder"],
  ["check --jars home --with empty", "empty holds no class under org/apache/spark"],
  ["check --jars home --with java8", "java8 is not a unified diff"],
  ["check --jars home --with docs.diff", "there is nothing to judge"],
  ["check --jars home --with core.diff", "is not a release, so name its checkout with --source DIR"],
  ["check --jars home --with core.diff --source empty", "give --source the top folder of Spark's tree"],
  ["run clean-diamond --jars stock --with other.jar", "the change replaces no class of spark-core"],
  ["patch late-notic --jars home", 'unknown fault "late-notic"'],
  ["patch spark-37580 --jars home", "there is no patch for spark-37580. Spark fixed it in 3.3.0"],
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
