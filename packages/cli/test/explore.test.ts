import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, start, stagelab } = inEmptyFolder();
const explore = async (flags) => {
  const { stdout, status } = await stagelab(`explore --json ${flags}`);
  return { ...JSON.parse(stdout), status };
};

test("saves each finding as a scenario that run plays to the same end", async () => {
  const { findings, status } = await explore("--variant baseline --runs 200");
  expect(status).toBe(1);
  expect(findings.map(({ kind }) => kind)).toContain("hung");
  const { stdout } = await stagelab(
    `run --json --variant baseline ${findings.map(({ file }) => file).join(" ")}`,
  );
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).violation.reason),
  ).toEqual(findings.map(({ reason }) => reason));
});

test("never overwrites a file that has been edited", async () => {
  const first = async () => (await explore("--variant baseline --runs 20 --out kept")).findings[0].file;
  const file = await first();
  expect(await first()).toBe(file);
  writeFileSync(join(cwd, file), "my notes");
  expect(await first()).not.toBe(file);
  expect(readFileSync(join(cwd, file), "utf8")).toBe("my notes");
});

test("the default variant is patched, and a clean search leaves nothing behind", async () => {
  expect(await explore("--runs 1000 --out none")).toMatchObject({
    variant: "patched",
    runs: 1000,
    findings: [],
    status: 0,
  });
  expect(existsSync(join(cwd, "none"))).toBe(false);
});

test("the findings do not depend on --jobs", async () => {
  const search = (jobs) => explore(`--variant spark-3.5.5 --runs 2500 --seed 77 --jobs ${jobs} --out jobs`);
  const [one, three] = [await search(1), await search(3)];
  expect(one.findings.length).toBeGreaterThan(0);
  expect({ ...three, seconds: 0 }).toEqual({ ...one, seconds: 0 });
});

test.each(["SIGINT", "SIGTERM"])("%s prints what was found", async (signal) => {
  rmSync(join(cwd, "thrown"), { force: true });
  const source = `import { writeFileSync } from "node:fs";
import { patched, withScheduling } from "@stagelab/variants";
export default withScheduling(patched, {
  taskCopies(tasks: number) {
    if (tasks < 5) return patched.scheduling.taskCopies(tasks);
    writeFileSync("thrown", "");
    throw new Error("too many");
  },
});`;
  writeFileSync(join(cwd, "throws.ts"), source);
  const { child, ended } = start("explore --variant ./throws.ts --runs 100000000 --jobs 2");
  await vi.waitUntil(() => existsSync(join(cwd, "thrown")), { timeout: 60_000 });
  child.kill(signal);
  const { stdout, status } = await ended;
  expect(status).toBe(1);
  expect(stdout).toMatch(/^crashed: Error in .*taskCopies/);
  expect(stdout).toMatch(/stopped\s+early/);
});

test("--against exits 1 with a schedule on which the variant does worse, and 0 the other way round", async () => {
  const { findings, status } = await explore(
    "--variant spark-37580-buggy --against spark-37580-fixed --runs 4500",
  );
  expect([status, findings[0].kind]).toEqual([1, "needless-abort"]);
  const { stdout } = await stagelab(`run ${findings[0].file} --variant spark-37580-buggy,spark-37580-fixed`);
  expect(stdout).toMatch(/outcome +aborted.* succeeded/);
  expect((await explore("--variant spark-37580-fixed --against spark-37580-buggy --runs 500")).status).toBe(
    0,
  );
});

test("a policy that loops is a finding with its seed, on one thread too", async () => {
  const source = `import { patched, withScheduling } from "@stagelab/variants";
export default withScheduling(patched, { countsAsFailure() { for (;;); } });`;
  writeFileSync(join(cwd, "loops.ts"), source);
  const { stdout, status } = await stagelab("explore --variant ./loops.ts --jobs 1 --seed 12");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^endless: a policy never returns.*--seed 12 --runs \d+/s);
});

test.each([
  ["--against nobody", 'unknown variant "nobody"'],
  ["--runs 0", "Give a whole number from 1"],
  ["--seed 4294967295 --runs 2", "runs must be a whole number from 1 to 1"],
  ["--exhaustive --seed 3", "cannot be used with"],
  ["--runs 100000000 --out throws.ts/findings", "findings cannot be saved in throws.ts"],
])("%s exits 2 with one message", async (flags, message) => {
  const { stderr, status } = await stagelab(`explore ${flags}`);
  expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
  expect(stderr).toContain(message);
});
