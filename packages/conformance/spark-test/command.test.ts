import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { inEmptyFolder } from "../../cli/test/stagelab.js";
import { readFaultTable } from "../src/fault-table.js";

const { cwd, stagelab, start } = inEmptyFolder();
const jars = `${process.env.SPARK_HOME}/jars`;

test("the search finds a wrong result, and run plays the saved scenario on Spark", async () => {
  const { status, stdout } = await stagelab("check --runs 2000 --json");
  const { kind, file } = JSON.parse(stdout).findings.find(({ kind }) => kind === "mixed-outputs");
  expect(status).toBe(1);
  const replay = await stagelab(`run ${file} --variant patched --jars ${jars} --json`);
  const [patched, real] = replay.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(patched.violation).toBeUndefined();
  expect(real).toMatchObject({ variant: expect.stringContaining("real Spark"), violation: { kind } });
});

test("check finds in a release from Maven what the table of releases says", async () => {
  const { faults } = JSON.parse((await stagelab("check --spark 4.3.0 --json")).stdout);
  const present = faults.filter(({ status }) => status === "present").map(({ id }) => id);
  expect(present).toEqual(readFaultTable()["4.3.0"].present);
});

test("against a newer release, check says what an upgrade would cure and bring", async () => {
  const { stdout } = await stagelab("check --against 4.3.0");
  expect(stdout).toMatch(/^late-result +present +absent .*^recreated-stage +absent +present /ms);
  expect(stdout).toMatch(/An\supgrade\sto\s4\.3\.0\swould\scure\s[1-9]\sfaults\sand\sbring\s[1-9]\./);
});

test("a build does not differ from itself", async () => {
  const { status, stdout } = await stagelab(`check --against ${jars} --runs 300 --json`);
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({
    status: 0,
    changed: [],
    regressions: [],
    runs: 300,
  });
});

test("Ctrl-C ends a search with its summary, and leaves no JVM", async () => {
  const { child, ended } = start("check --runs 100000000");
  await once(child.stdout, "data");
  const children = execFileSync("ps", ["-o", "pid=", "--ppid", `${child.pid}`], { encoding: "utf8" });
  child.kill("SIGINT");
  expect((await ended).stdout).toContain("stopped early");
  expect(() => process.kill(Number(children), 0)).toThrow("ESRCH");
});

test("a damaged recorder in the cache is compiled again", async () => {
  vi.stubEnv("XDG_CACHE_HOME", join(cwd, "cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const play = `run clean-diamond --jars ${jars}`;
  await stagelab(play);
  const main = readdirSync(cwd, { recursive: true }).find((path) => path.endsWith("/Main.class"));
  truncateSync(join(cwd, main), 100);
  expect(await stagelab(play)).toMatchObject({ status: 0, stdout: expect.stringContaining("real Spark") });
});
