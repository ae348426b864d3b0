import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, start, stagelab } = inEmptyFolder();
const bench = (flags) => stagelab(`bench ${flags}`);
const SMALL = "--quick --workload submit --tasks 100 --no-html";

function writeVariant(name, pendingList) {
  const source = `import { writeFileSync } from "node:fs";
import { patched, withScheduling } from "@stagelab/variants";
export default withScheduling(patched, { pendingList(scope: string) { ${pendingList} } });`;
  writeFileSync(join(cwd, name), source);
}

test("prints the cost and outcome tables, and writes the report", async () => {
  const { status, stdout } = await bench(
    "--quick --workload submit,executor-loss --tasks 400 --variant baseline,patched",
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^submit +patched +400 .*(x faster|x slower|same)$/m);
  expect(stdout).toMatch(/^baseline +hung, \d+ stranded\npatched +finished$/m);
  const page = readFileSync(/^Report: (.*)$/m.exec(stdout)[1], "utf8");
  for (const part of ['class="hang"', 'class="growth"', "<h2>Outcome", "<h2>Cost"])
    expect(page).toContain(part);
});

test("prints each result while later cases still run", async () => {
  writeVariant("endless.ts", "for (;;);");
  const { child, ended } = start(`bench ${SMALL} --variant patched,endless.ts`);
  let printed = "";
  child.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/^submit +patched +100 .* 1x$/m);
  child.kill();
  expect((await ended).status).toBe("SIGTERM");
});

test("says first that a scan cannot end within the timeout, and runs the rest", async () => {
  const flags =
    "--quick --workload submit --tasks 2000000 --variant baseline,patched --timeout 60 --json --no-html";
  const { status, stdout, stderr } = await bench(flags);
  expect(stderr).toMatch(/^submit is skipped on baseline at 2,000,000 tasks: .* cannot end within/);
  expect(JSON.parse(stdout).results).toMatchObject([{ outcome: "skipped" }, { outcome: "finished" }]);
  expect(status).toBe(1);
  writeFileSync(join(cwd, "skipped.json"), stdout);
  expect((await bench(`${SMALL} --variant patched --compare skipped.json`)).status).toBe(0);
});

test("--json prints only JSON, which --compare reads", async () => {
  const { stdout } = await bench("--quick --workload chain --scale 0.1,0.2 --json --html chain.html");
  const { results, growth } = JSON.parse(stdout);
  expect(results).toMatchObject(
    [100, 200].map((tasks) => ({ variant: "patched", tasks, outcome: "finished" })),
  );
  expect(growth).toHaveLength(1);
  writeFileSync(join(cwd, "old.json"), stdout);
  const later = await bench("--quick --workload chain --tasks 100 --compare old.json --markdown --no-html");
  expect(later.stdout).toMatch(/### Against the saved run.*\| chain \| patched \| 100 \| [\d.]+ ms \|/s);
});

test("a user's variant runs, and what it prints stays off stdout", async () => {
  writeVariant("chatty.ts", 'console.log("hello"); return patched.scheduling.pendingList(scope);');
  const { stdout } = await bench(`${SMALL} --variant ./chatty.ts --json`);
  expect(JSON.parse(stdout).results).toMatchObject([{ variant: "./chatty.ts", outcome: "finished" }]);
});

test.each([
  ["throws", 'throw new Error("no list today");', "", "no list today"],
  ["exits", "process.exit(3);", "", "status 3"],
  ["spins", "for (;;);", " --timeout 0.5", "no result within 0.5 s"],
])("a variant that %s fails its case", async (name, body, flags, cause) => {
  writeVariant(`${name}.ts`, body);
  const { status, stdout, stderr } = await bench(`${SMALL} --variant ${name}.ts${flags}`);
  expect(status).toBe(1);
  expect(stdout).toContain("FAILED");
  expect(stderr).toContain(cause);
});

test.each(["SIGINT", "SIGTERM"])("%s ends a case that is busy", async (signal) => {
  writeVariant(`${signal}.ts`, `writeFileSync("${signal}", ""); for (;;);`);
  const { child, ended } = start(`bench ${SMALL} --variant ${signal}.ts`);
  await expect.poll(() => existsSync(join(cwd, signal)), { timeout: 60_000 }).toBe(true);
  child.kill(signal);
  // The case's process holds the same stderr, so the output ends only when both have gone.
  expect((await ended).status).toBe(signal);
});

test.each([
  ["--workload sumbit", 'unknown workload "sumbit"'],
  ["--variant pached", 'unknown variant "pached"'],
  ["--variant gone.ts", "gone.ts: no such file"],
  ["--tasks 200,000", "25000,50000"],
  ["--tasks 99999999999", "50,000,000"],
  ["--workload executor-loss --tasks 5", "executor-loss takes from 100"],
  ["--scale 0", "above 0"],
  ["--json --markdown", "cannot be used with"],
  ["--compare gone.json", "gone.json: no such file"],
  ["--html gone/report.html", "cannot be written"],
])("%s gets one message", async (flags, cause) => {
  const { status, stdout, stderr } = await bench(flags);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(cause)]);
});
