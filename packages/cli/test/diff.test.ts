import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { faults, sourcePath, variantOf } from "@stagelab/faults";
import { variants } from "@stagelab/variants";
import { expect, test } from "vitest";
import { aligned } from "../src/diff/align.js";
import { differenceOf } from "../src/diff/difference.js";
import { describeDifference } from "../src/diff/difference-text.js";
import { excerpt } from "../src/diff/excerpts.js";
import { sideCode, sidesOf } from "../src/diff/fault-code.js";
import { policyCode } from "../src/diff/policy-code.js";
import { differingSeams } from "../src/diff/seam-differences.js";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, stagelab } = inEmptyFolder();
const save = (name, text) => writeFileSync(join(cwd, name), text);
const json = async (words) => JSON.parse((await stagelab(`${words} --json`)).stdout);

test("a fault's story, its TypeScript side by side, and where its variants part", async () => {
  const { stdout, status } = await stagelab("diff SPARK-25250 --full --html page.html");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^spark-25250: /);
  expect(stdout).toContain("differ at 2 seams: finishedPartitions, preMarking.");
  expect(stdout).toMatch(/^- +add\(partition: number\): void \{ +│/m);
  expect(stdout).toMatch(/│ \+ export class CountingOutputs/);
  expect(stdout).toMatch(/^incident-1000, step 14: succeed 0.1:2-3\n.*\n.*pre-marked.*succeeded\n +→ hung$/m);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(100);
  expect(readFileSync(join(cwd, "page.html"), "utf8")).toContain("<h2>incident-1000</h2>");
});

test.each(faults)("$id has code that differs, and is told in 100 lines of 100 columns", (fault) => {
  const pair = ["buggy", "fixed"].map((side) => ({
    name: `${fault.id}-${side}`,
    variant: variantOf(fault, side),
  }));
  expect(differingSeams(pair[0].variant, pair[1].variant)).not.toEqual([]);
  const lines = describeDifference(differenceOf(pair, fault, false), 100, false)
    .trimEnd()
    .split("\n");
  expect(lines.length).toBeLessThanOrEqual(100);
  expect(lines.filter((line) => line.length > 100)).toEqual([]);
  expect(lines[lines.indexOf("") + 1], "the story").toMatch(/^[A-Z`].{60}/);
  const played = fault.scenarios.filter((name) =>
    lines.slice(1).some((line) => line.startsWith(`${name}: `)),
  );
  expect(played.length).toBe(Math.min(1, fault.scenarios.length));
});

test.each(faults.flatMap(sidesOf))("%s shows code, and each line is from the file named above it", (side) => {
  const code = [];
  let file = "";
  for (const line of sideCode(side, false).join("\n").split("\n")) {
    const path = /^\/\/ (\S+\.ts)$/.exec(line)?.[1];
    if (path) file = readFileSync(sourcePath(path), "utf8");
    else if (line !== "…") expect(file).toContain(line);
    if (/^\s*\w/.test(line)) code.push(line);
  }
  expect(code).not.toEqual([]);
  expect(code.join("\n")).not.toMatch(
    /^import |^export .* from "|\(variant\) => variant;|rollBackBy\(\[\]\)/m,
  );
});

test("a region is one declaration or statement with its comment, and must be in its file once", () => {
  expect(excerpt("baseline/src/four-attempts.ts", ["limit", "reset"])).toBe(
    "// baseline/src/four-attempts.ts\nreadonly limit = 4;\n…\nreset(): void {\n  this.failed = [];\n}",
  );
  expect(excerpt("baseline/src/ever-finished.ts", ["EverFinished"])).toBe(
    excerpt("baseline/src/ever-finished.ts"),
  );
  expect(() => excerpt("baseline/src/four-attempts.ts", ["res"])).toThrow('exactly one "res"');
  expect(() => excerpt("baseline/src/copies-running.ts", ["this.change"])).toThrow("exactly one");
  expect(() => excerpt("baseline/src/gone.ts")).toThrow("ENOENT");
});

test.each([
  ["spark-13279", "An add is a push", "this.tasks.lastIndexOf("],
  ["spark-25250", "A partition stops counting as finished", "outputLost("],
  ["spark-13793", "An error in the input is caught", ".catch("],
])("the first 24 lines of %s say what the fix does", async (id, ...words) => {
  const screen = (await stagelab(`diff ${id}`)).stdout.split("\n").slice(0, 24).join("\n");
  for (const each of words) expect(screen).toContain(each);
});

test("a fault is shown on the shortest of its scenarios, and --full has the rest", async () => {
  const [brief, full] = [await stagelab("diff spark-30325"), await stagelab("diff spark-30325 --full")];
  expect(brief.stdout).toMatch(/^found-miscounted-running-copy: .*^ +outcome +hung +succeeded$/ms);
  for (const rest of ["spark-30325, step", "launched(task: number)"]) {
    expect(brief.stdout).not.toContain(rest);
    expect(full.stdout).toContain(rest);
  }
});

test("two variants part before their code is shown, and all of it is stagelab's", async () => {
  const { stdout } = await stagelab("diff baseline patched --html pair.html");
  expect(stdout.split("\n").slice(0, 10).join("\n")).toContain("They part on");
  expect(stdout).toMatch(/→ hung.*^Seam pendingList$.*^Seam pipe$/ms);
  const page = readFileSync(join(cwd, "pair.html"), "utf8");
  const pipe = /<h2>Seam pipe<\/h2>.*?<\/section>/s.exec(page)[0];
  expect(pipe).toContain("fix-pipe/src/pipe-run.ts");
  expect(pipe.match(/<tr>/g).length).toBeLessThan(50);
});

test("a policy that a fault writes out is known for the baseline's own", async () => {
  expect((await json("diff baseline spark-2.4.1")).seams.map(({ seam }) => seam)).toEqual([
    "pendingList",
    "stageAttempts",
    "rollback",
    "pipe",
  ]);
  const { seams } = await json("diff baseline patched");
  expect(seams.filter(({ code }) => code[0].includes("as compiled")).map(({ seam }) => seam)).toEqual([
    "workerLost",
    "followsMigration",
  ]);
});

test.each(Object.keys(variants))("each rollback rule of %s is shown from its source", (name) => {
  const code = policyCode({ name, variant: variants[name] }, "rollback", false);
  expect(code.map((text) => text.split("\n")[0])).toEqual(code.map(() => expect.stringMatching(/\.ts$/)));
  expect(code).not.toEqual([]);
});

test("two releases differ by the rules that the later one added", async () => {
  const { code } = (await json("diff spark-3.5.5 spark-4.1.2")).seams.find(({ seam }) => seam === "rollback");
  const [earlier, later] = code.map((text) => text.match(/(?<=^export const )\w+/gm));
  expect(earlier).toEqual([
    "abortOnFetchFailure",
    "rerunWholeStage",
    "ignoreOldSuccesses",
    "ignoreOldOutputs",
  ]);
  expect(later).toEqual([
    "lookUpChosenJob",
    ...earlier,
    "abortOnResubmit",
    "refuseOldResults",
    "rollBackOnChecksum",
  ]);
});

test("a user's modules are shown as written, and differ though only a captured value does", async () => {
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
  expect(seams[0].code).toEqual(
    [1, 9].map(
      (limit) => `// ${limit}.ts\nimport { limited } from "./limit.js";\nexport default limited(${limit});`,
    ),
  );
  expect(scenarios.find(({ name }) => name === "incident-1000")).toMatchObject({
    step: 10,
    outcomes: [{ kind: "aborted" }, { kind: "succeeded" }],
  });
  save("own.ts", `${readFileSync(join(cwd, "limit.ts"), "utf8")}\r\n\texport default limited(1); // <b>`);
  const { stdout } = await stagelab("diff own.ts patched --html own.html");
  expect(stdout).toContain("\\u001b[2J");
  expect(stdout).toMatch(/^Seam stageAttempts$.*private count: number = 0;/ms);
  expect(stdout).not.toMatch(/\\u000[9d]|\uFEFF/);
  expect(readFileSync(join(cwd, "own.html"), "utf8")).toContain("limited(1); // &#60;b&#62;");
});

test("a long module that sets two seams is shown once", async () => {
  const policies = "{ endsWait: () => false, acceptsResult: () => true }";
  const module = `import { patched, replace } from "@stagelab/variants";${"\n// padding".repeat(20)}`;
  save("long.ts", `${module}\nexport default replace(${policies})(patched);`);
  const { stdout } = await stagelab("diff long.ts patched");
  expect(stdout.match(/long\.ts(, shown above)? +│ \+/g).map((line) => line.includes("above"))).toEqual([
    false,
    true,
  ]);
  expect(stdout.match(/padding/g).length).toBe(20);
});

test("a module that only puts built-in policies together is shown, and so are they", async () => {
  save(
    "mix.ts",
    'import { baseline, fixTaskCopies } from "@stagelab/variants";\nexport default fixTaskCopies(baseline);',
  );
  const { stdout } = await stagelab("diff baseline mix.ts");
  expect(stdout).toMatch(
    /^Seam taskCopies$.*fix-task-copies\/src.*^Modules$.*export default fixTaskCopies/ms,
  );
  expect((await json("diff fix-task-copies mix.ts")).seams).toEqual([]);
});

test("of the many rules under a fault's fix, only those that it names are shown", async () => {
  const [{ code }] = (await json("diff late-result")).seams;
  expect(code[1]).toMatch(/^\/\/ faults\/src\/late-result\/fixed.ts/);
  expect(code.join()).not.toContain("class Layered");
});

test("a variant does not differ from itself, though it is made twice", async () => {
  expect(differingSeams(variantOf(faults[0], "fixed"), variantOf(faults[0], "fixed"))).toEqual([]);
  expect((await stagelab("diff patched patched")).stdout).toMatch(
    /part on none of.*same code at every seam/s,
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
