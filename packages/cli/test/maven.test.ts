import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

// A script stands in for mvn, so these need neither Maven nor Java. `pnpm test:spark` uses the real ones.
const { cwd, start, stagelab } = inEmptyFolder();
const [bin, cache] = [join(cwd, "bin"), join(cwd, "cache")];
vi.stubEnv("XDG_CACHE_HOME", cache).stubEnv("HOME", cwd).stubEnv("PATH", bin).stubEnv("JAVA_HOME", undefined);

beforeEach(() => {
  for (const folder of [bin, cache]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
});

const maven = (script) => writeFileSync(join(bin, "mvn"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
const cached = () => readdirSync(cache, { recursive: true }).filter((path) => path.includes("spark-4"));

test.each([
  ["no mvn", undefined, "there is no mvn on PATH"],
  [
    "an unknown version",
    "echo '[ERROR] Could not find artifact org.apache.spark:spark-parent_2.13:pom:4.9.9'; exit 1",
    "have no Spark 4.9.9",
  ],
  ["no network", "echo '[ERROR] Could not transfer artifact a:b: Unknown host'; exit 1", "Check the network"],
  [
    "a POM that cannot be had",
    "echo '[ERROR] [ERROR] Some problems were encountered:'; echo '[ERROR] Could not transfer a:b: 503'; exit 1",
    "a:b: 503",
  ],
  ["an unknown certificate", "echo '[ERROR] a:b: PKIX path building failed'; exit 1", "does not trust"],
  ["a Maven that is killed", "kill -9 $$", "it was stopped by SIGKILL"],
])("%s gives one message, and leaves nothing", async (_, script, message) => {
  if (script) maven(script);
  const { status, stderr } = await stagelab("check --spark 4.9.9");
  expect([status, stderr.split("\n"), cached()]).toEqual([2, [expect.stringContaining(message), ""], []]);
});

test("an interrupted download says so, and leaves nothing", async () => {
  maven(`echo > "${cwd}/bin/began"; exec /bin/sleep 100`);
  const { child, ended } = start("run late-result --spark 4.9.9");
  await vi.waitUntil(() => readdirSync(bin).includes("began"), { timeout: 60_000 });
  child.kill("SIGINT");
  expect([(await ended).stderr, cached()]).toEqual([expect.stringContaining("was interrupted"), []]);
});

test("Maven runs once, and again only if its repository has lost a jar", async () => {
  const jars = ["spark-core_2.13-4.9.9.jar", "scala-compiler-2.13.17.jar"].map((jar) => join(bin, jar));
  maven(
    `echo run >> "${bin}/runs"; ${jars.map((jar) => `: > "${jar}"`).join("; ")}; echo "${jars.join(":")}" > classpath`,
  );
  const runsAfter = async (command) => {
    expect((await stagelab(command)).stderr).toContain("there is no program java. Spark 4.9.9 needs");
    return readFileSync(join(bin, "runs"), "utf8").trim().split("\n").length;
  };
  expect(await runsAfter("check --spark 4.9.9")).toBe(1);
  expect(await runsAfter("check --spark 4.9.9 --against 4.9.9")).toBe(1);
  rmSync(jars[1]);
  expect(await runsAfter("check --spark 4.9.9")).toBe(2);
});

test.each([
  ["--spark ../x", "is not a release of Spark"],
  ["--spark 1.6.0", "stagelab can drive 2.4 and later"],
  ["--spark 4.3.0 --jars x", "cannot be used with"],
])("check %s is refused before Maven runs", async (flags, message) => {
  expect(await stagelab(`check ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
