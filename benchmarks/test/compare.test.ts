import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compareRuns, comparisonTable } from "../src/results/compare.js";
import { readSavedRun } from "../src/results/saved-run.js";
import { runOf } from "./runs.js";

test.each([
  [{ medianMs: 120 }, "same"],
  [{ medianMs: 85 }, "same"],
  [{ medianMs: 150 }, "slower"],
  [{ medianMs: 60 }, "faster"],
  [{ medianMs: 150, spreadMs: 30 }, "same"],
  [{ medianMs: 1500, spreadMs: 600 }, "slower"],
  [{ outcome: "hung", stranded: 3 }, "outcome"],
  [{ tasks: 5 }, "new"],
])("against 100 ms, %j is %s", (now, change) => {
  expect(compareRuns(runOf({}), runOf(now))).toMatchObject([{ change }]);
});

test("two hangs differ by what they strand, not by their times", () => {
  const hung = (stranded, medianMs) => runOf({ outcome: "hung", stranded, medianMs });
  expect(compareRuns(hung(3, 1), hung(3, 900))).toMatchObject([{ change: "same" }]);
  expect(compareRuns(hung(3, 1), hung(4, 1))).toMatchObject([{ change: "outcome" }]);
});

test("what a live workload strands is left to chance", () => {
  const hung = (stranded) => runOf({ workload: "live-executor-loss", outcome: "hung", stranded });
  expect(compareRuns(hung(3), hung(9))).toMatchObject([{ change: "same" }]);
});

test("a run from another machine is said to be", () => {
  const run = runOf({});
  const notes = (saved) => comparisonTable(saved, run).notes.join();
  expect(notes(run)).not.toContain("Not like for like");
  expect(notes({ ...run, machine: { ...run.machine, cores: 64 } })).toMatch(/Not like for like.*64 cores/);
});

// Every later release must read this file as it is.
const VERSION_1 = join(import.meta.dirname, "fixtures/saved-run-v1.json");
const text = readFileSync(VERSION_1, "utf8");
const folder = mkdtempSync(join(tmpdir(), "stagelab-saved-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(join(folder, "run.json"), content);
  return readSavedRun(join(folder, "run.json"));
}

test("a run saved in version 1 opens, also with a BOM and CRLF", () => {
  const saved = readSavedRun(VERSION_1);
  expect(saved.results).toContainEqual(
    expect.objectContaining({ workload: "executor-loss", variant: "baseline", outcome: "hung" }),
  );
  expect(read(`\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}`)).toEqual(saved);
});

test.each([
  ["empty", "", "the file is empty"],
  ["cut", text.slice(0, 200), "not valid JSON"],
  ["something else", "[1]", "not a saved run"],
  ["newer", text.replace('"version":1', '"version":2'), "version 2"],
  ["timeless", text.replace(/"medianMs":[\d.]+/, '"medianMs":null'), "must have a time"],
  ["edited", text.replace(/"tasks":\d+/, '"tasks":"many"'), "results[0].tasks"],
])("a file that is %s is refused by name", (_, content, cause) => {
  expect(() => read(content)).toThrow("run.json: ");
  expect(() => read(content)).toThrow(cause);
});
