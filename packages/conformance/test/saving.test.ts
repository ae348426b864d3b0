import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { inPackage } from "../src/package-root.js";
import { readRecordings, saveRecording } from "../src/store.js";

const folder = mkdtempSync(join(tmpdir(), "stagelab-recordings-"));
cpSync(inPackage("recordings"), folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

const saved = () => readRecordings("2.4.6", folder);
const { builtIn, random } = saved();
const [first, second] = random;

test("a built-in scenario's result replaces the old one", () => {
  const changed = { ...builtIn[0], result: { ...builtIn[0].result, outcome: { kind: "cancelled" } } };
  expect(saveRecording(changed, folder)).toBeUndefined();
  // Saving sorts the file, which a merge may have left in another order.
  const byName = (recordings) => new Map(recordings.map((each) => [each.scenario.name, each]));
  expect(saved().builtIn).toHaveLength(builtIn.length);
  expect(byName(saved().builtIn)).toEqual(byName([changed, ...builtIn.slice(1)]));
});

test("any other is kept with its script, and no namesake replaces it", () => {
  expect(saveRecording(first, folder)).toBeUndefined();
  const namesake = { ...second, scenario: { ...second.scenario, name: first.scenario.name } };
  expect(saveRecording(namesake, folder)).toBe("another script is saved under that name");
  expect(saved().cases).toContainEqual(first);
});

test("a run that hash-table order decided is not saved", () => {
  const byChance = { ...second, result: { ...second.result, drain: { anyChoice: true } } };
  expect(saveRecording(byChance, folder)).toContain("hash-table order");
  expect(saved().cases.map(({ scenario }) => scenario.name)).not.toContain(second.scenario.name);
});
