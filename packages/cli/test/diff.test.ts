import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { faults, variantOf } from "@stagelab/faults";
import { expect, test } from "vitest";
import { aligned } from "../src/diff/align.js";
import { seamDifferences } from "../src/diff/seam-differences.js";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, stagelab } = inEmptyFolder();
const save = (name, text) => writeFileSync(join(cwd, name), text);
const json = async (words) => JSON.parse((await stagelab(`${words} --json`)).stdout);

test("a fault's story, its TypeScript side by side, and where its variants part", async () => {
  const { stdout, status } = await stagelab("diff SPARK-25250 --html page.html");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^spark-25250: /);
  expect(stdout).toContain("differ at 2 seams: finishedPartitions, preMarking.");
  expect(stdout).toMatch(/^- +add\(partition: number\): void \{ +│/m);
  expect(stdout).toMatch(/│ \+ export class CountingOutputs/);
  expect(stdout).toMatch(/^incident-1000, step 14: succeed 0.1:2-3\n.*\n.*pre-marked.*succeeded\n +→ hung$/m);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(100);
  expect(readFileSync(join(cwd, "page.html"), "utf8")).toContain("<h2>incident-1000</h2>");
});

test.each(faults)("$id has code that differs", (fault) => {
  expect(seamDifferences(variantOf(fault, "buggy"), variantOf(fault, "fixed"))).not.toEqual([]);
});

test("a user's modules are shown as written, with what their policies import and close over", async () => {
  save(
    "limit.ts",
    [
      '\uFEFFimport { patched, withScheduling } from "@stagelab/variants";',
      "interface Unused { field: string }",
      "/** Gives up \u001b[2J early. */",
      "class Impatient {",
      "  private count: number = 0;",
      "  constructor(readonly limit: number) {}",
      "  fail(): boolean { return ++this.count >= this.limit; }",
      "  reset(): void { this.count = 0; }",
      "}",
      "export const limited = (limit: number) => withScheduling(patched, {",
      "  stageAttempts() { return new Impatient(limit); },",
      "});",
    ].join("\r\n"),
  );
  for (const limit of [1, 9])
    save(`${limit}.ts`, `import { limited } from "./limit.js";\nexport default limited(${limit});`);
  const { seams, scenarios } = await json("diff 1.ts 9.ts");
  expect(seams.map(({ seam }) => seam)).toEqual(["stageAttempts"]);
  expect(seams[0].code[0]).toBe(`// limit.ts:11
stageAttempts() { return new Impatient(limit); },
// where limit = 1

// limit.ts:4
/** Gives up \u001b[2J early. */
class Impatient {
  private count: number = 0;
  constructor(readonly limit: number) {}
  fail(): boolean { return ++this.count >= this.limit; }
  reset(): void { this.count = 0; }
}`);
  expect(scenarios.find(({ name }) => name === "incident-1000")).toMatchObject({
    step: 10,
    outcomes: [{ kind: "aborted" }, { kind: "succeeded" }],
  });
  expect((await stagelab("diff 1.ts patched")).stdout).toContain("\\u001b[2J");
});

test("of the many rules under a fault's fix, only those that it names are shown", async () => {
  const [{ code }] = (await json("diff late-result")).seams;
  expect(code[1]).toMatch(/^\/\/ faults\/src\/late-result\/fixed.ts/);
  expect(code.join()).not.toContain("class Layered");
});

test("a variant does not differ from itself, though it is made twice", async () => {
  expect(seamDifferences(variantOf(faults[0], "fixed"), variantOf(faults[0], "fixed"))).toEqual([]);
  expect((await stagelab("diff patched patched")).stdout).toMatch(
    /same code at every seam.*part on none of/s,
  );
});

test("shared lines are level, and no line is lost", () => {
  const rows = aligned([
    ["a\nsame\nb", "both"],
    ["c\nd\nsame", "new", "both"],
  ]);
  const shown = rows.map((row) =>
    row.map((line) => (line ? (line.changed ? "*" : "") + line.text : "")).join("|"),
  );
  expect(shown).toEqual(["*a|*c", "|*d", "same|same", "*b|", "|", "|*new", "|", "both|both"]);
});

test.each([
  ["diff patched", 'unknown fault "patched"'],
  ["diff patched gone.ts", "gone.ts: no such file"],
  ["diff a b c", "too many arguments"],
])("%s exits 2", async (words, message) => {
  const { status, stderr } = await stagelab(words);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("list faults --json is an array of records, and list keeps each fault's variants to one entry", async () => {
  const listed = await json("list faults");
  expect(listed.length).toBe(faults.length);
  expect(listed.find(({ id }) => id === "spark-25250")).toEqual({
    id: "spark-25250",
    title: expect.any(String),
    symptom: "hang",
    evidence: "recorded",
    releases: ["2.4.1"],
    scenarios: expect.arrayContaining(["incident-1000"]),
  });
  expect((await stagelab("list variants")).stdout.match(/-buggy/g).length).toBe(1);
  expect((await json("list variants")).variants.map(({ name }) => name)).toContain("spark-25250-buggy");
});
