import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { diagnose } from "@stagelab/spark-logs";
import { afterAll, expect, test } from "vitest";
import { describeDiagnosis } from "../src/commands/diagnose-text.js";

const BIN = join(import.meta.dirname, "../bin/stagelab.js");
const cwd = mkdtempSync(join(tmpdir(), "stagelab diagnose "));
afterAll(() => rmSync(cwd, { recursive: true }));

const log = (name) => join(import.meta.dirname, `../../spark-logs/test/fixtures/${name}.gz`);
const textOf = (name) => gunzipSync(readFileSync(log(name))).toString();
const stagelab = (args, input) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd, input, encoding: "utf8" });

test("explains a hang as the manual shows it, and exits 1", () => {
  const { status, stdout } = stagelab(["diagnose", log("hang-2.4.1.events")]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^hung: /);
  expect(readFileSync(join(import.meta.dirname, "../../../docs/diagnose.md"), "utf8")).toContain(stdout);
});

test("reads standard input, prints only JSON, and writes a scenario that `run` plays and a page", () => {
  const flags = ["--json", "--scenario", "job.json", "--html", "job.html"];
  const { stdout } = stagelab(["diagnose", "-", ...flags], textOf("hang-2.4.1.driver"));
  expect(JSON.parse(stdout)).toMatchObject({
    sparkVersion: "2.4.1",
    verdict: "hung",
    findings: [
      { kind: "stranded-partitions", stage: 1, attempt: 1, tasks: 14, launched: 10, stranded: [0, 3, 6, 9] },
    ],
  });
  const run = stagelab(["run", "job.json", "--variant", "spark-2.4.1", "--json"]);
  expect(JSON.parse(run.stdout).outcome.stranded).toEqual(["1.1:0,3,6,9"]);
  expect(readFileSync(join(cwd, "job.html"), "utf8")).toContain("Tasks by executor");
});

test.each([
  ["recovers-4.1.2.events", 0],
  ["running-2.4.1.live", 0],
  ["pipe-2.4.1.driver", 1],
])("exits from %s with %i", (name, status) => {
  expect(stagelab(["diagnose", log(name)]).status).toBe(status);
});

test("--now takes a time or the clock, before the path or after it", () => {
  const live = log("running-2.4.1.live");
  expect(stagelab(["diagnose", "--now", "2030-01-01 10:00", live]).stdout).toContain(
    "running at 2030-01-01 10:00:00",
  );
  for (const args of [
    ["--now", live],
    [live, "--now"],
  ])
    expect(stagelab(["diagnose", ...args]).stdout).toMatch(/^running/);
  expect(stagelab(["diagnose", live, "--now", "soon"]).status).toBe(2);
});

test("several applications get a line each, under the verdict of the worst", () => {
  const { status, stdout } = stagelab(["diagnose", log("recovers-4.1.2.events"), log("pipe-2.4.1.events")]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^aborted: .*\n2 applications\n {2}aborted +pipe-2.4.1.events.gz .*\n {2}succeeded +recovers/s,
  );
});

test("control characters and markup in a log stay text", () => {
  const hostile = String.raw`\u001b]0;x\u0007\u009b2J\u202e<img src=x>`;
  const input = textOf("task-abort-2.4.1.events").replaceAll(/bad record|localhost/g, hostile);
  for (const flags of [["--html", "hostile.html"], ["--json"]]) {
    const { stdout } = stagelab(["diagnose", "-", ...flags], input);
    expect(stdout).toContain(hostile.split("<")[0]);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  expect(readFileSync(join(cwd, "hostile.html"), "utf8")).not.toContain("<img");
});

test("what is not a Spark log gets one message and exit 2", () => {
  const { status, stdout, stderr } = stagelab(["diagnose", "-", "--json"], "hello\n");
  expect([status, stdout, stderr]).toEqual([
    2,
    "",
    "error: standard input: not a Spark event log or driver log\n",
  ]);
});

test("does not overwrite the log", () => {
  copyFileSync(log("hang-2.4.1.events"), join(cwd, "only-copy"));
  expect(stagelab(["diagnose", "only-copy", "--scenario", "./only-copy"]).status).toBe(2);
  expect(readFileSync(join(cwd, "only-copy"))).toEqual(readFileSync(log("hang-2.4.1.events")));
});

test("the list of applications keeps a warning of wrong rows whole, whatever the verdict", async () => {
  const diagnosis = await diagnose(log("hang-2.4.1.events"));
  const summary = `${"It is stuck. ".repeat(20)}Rows may be missing.`;
  const listed = (suspectJobs) => {
    const applications = [diagnosis.application, { ...diagnosis.application, summary, suspectJobs }];
    return describeDiagnosis({ ...diagnosis, applications }, 100);
  };
  expect(listed([3])).toContain("Rows may be missing.");
  expect(listed([])).not.toContain("Rows may be missing.");
});
