import { expect, test } from "vitest";
import { resultLines } from "../src/report/result-lines.js";
import { resultTables } from "../src/report/result-tables.js";
import { renderTables } from "../src/report/table.js";
import { planCases } from "../src/runner/plan.js";
import { runOf } from "./runs.js";

const printed = (run, markdown = false) => renderTables("heading", resultTables(run), markdown);

test("a cost within the noise is the same", () => {
  const text = printed(
    runOf({}, { variant: "near", medianMs: 110 }, { variant: "far", medianMs: 0.04, spreadMs: 0 }),
  );
  expect(text).toMatch(/near .* same$/m);
  expect(text).toMatch(/far .* 2,500x faster$/m);
});

test("ratios are against the first variant, whichever that is", () => {
  const text = printed(runOf({ variant: "patched", medianMs: 10 }, { variant: "baseline" }));
  expect(text).toMatch(/vs patched\n.* 1x\nsubmit +baseline .* 10\.0x slower$/m);
});

test("a difference that a second process did not show is not marked", () => {
  const secondProcess = { medianMs: 104, spreadMs: 1 };
  const text = printed(runOf({}, { variant: "unlucky", medianMs: 176, secondProcess }));
  expect(text).toMatch(/unlucky .* same$/m);
  expect(text).not.toContain("slower");
});

test("each variant is said to cure, save, cost or break only what sets it apart", () => {
  const hung = { workload: "executor-loss", outcome: "hung", stranded: 4 };
  const run = runOf(
    hung,
    { workload: "executor-loss", variant: "cure" },
    { ...hung, variant: "quick" },
    { ...hung, variant: "idle" },
    { ...hung, variant: "worse", outcome: "wrong-result" },
    {},
    { variant: "cure", medianMs: 900 },
    { variant: "quick", medianMs: 0.01, spreadMs: 0 },
    { variant: "idle" },
  );
  const { rows } = resultTables(run).at(-1);
  expect(rows.map(([variant, { text, tone }]) => [variant, text, tone])).toEqual([
    ["cure", "cures the hang in executor-loss", "good"],
    ["", "makes submit 9.00x slower: 900 ms, from 100 ms", "bad"],
    ["quick", "makes submit 10,000x faster: 0.0100 ms, from 100 ms", "good"],
    ["idle", "makes no difference in these workloads", "muted"],
    ["worse", "brings a new wrong result in executor-loss", "bad"],
  ]);
});

test("a variant that has every cure does not repeat them, and one that lacks any does", () => {
  const faults = ["executor-loss", "task-copies", "live-executor-loss"];
  const cures = { baseline: [], a: [0], b: [1, 2], most: [0, 1], patched: [0, 1, 2] };
  const results = faults.flatMap((workload, at) =>
    Object.entries(cures).map(([variant, cured]) => ({
      workload,
      variant,
      outcome: cured.includes(at) ? "finished" : "hung",
    })),
  );
  expect(printed(runOf(...results))).toMatch(
    /most +cures the hang in executor-loss\n +cures the hang in task-copies\npatched +has all 3 of the cures above$/,
  );
});

test("the lines printed as cases end keep their columns", () => {
  const { results } = runOf(
    {},
    { variant: "fix-pending-tasks", medianMs: 0.0087, spreadMs: 0, samples: 3000 },
  );
  const { header, line } = resultLines(results);
  expect([header, ...results.map((result) => line(result, results))]).toEqual([
    "workload  variant            tasks      median  spread  samples     vs baseline",
    "submit    baseline           1,000      100 ms   ±1.0%        9              1x",
    "submit    fix-pending-tasks  1,000  0.00870 ms   ±0.0%    3,000  11,500x faster",
  ]);
});

test("a run that hung has no time, and gives no ratio", () => {
  const text = printed(runOf({ outcome: "hung", stranded: 1234 }, { variant: "patched", medianMs: 1 }));
  expect(text).toMatch(/baseline +1,000 +hung, 1,234 stranded +- +- +-$/m);
  expect(text).not.toMatch(/faster|100 ms/);
});

test("one sample is marked and explained", () => {
  expect(printed(runOf({ samples: 1, medianMs: 9000, spreadMs: null }))).toMatch(
    /9\.00 s +- +1\*.*\* One sample/s,
  );
});

test("the exponent is that of the growth", () => {
  const sizes = [1000, 2000, 8000];
  const { growth } = runOf(
    ...sizes.map((tasks) => ({ tasks, medianMs: 3 * tasks ** 2 })),
    ...sizes.map((tasks) => ({ tasks, variant: "patched", medianMs: tasks / 7 })),
  );
  expect(growth.map(({ exponent }) => exponent.toFixed(6))).toEqual(["2.000000", "1.000000"]);
});

test("a shape shows the cost of a task against that at its smallest size", () => {
  const text = printed(
    runOf({ workload: "chain", medianMs: 1 }, { workload: "chain", tasks: 10_000, medianMs: 12 }),
  );
  expect(text).toMatch(/10,000 +1,200 ns +1\.20x$/m);
});

test("every workload at four sizes, with a long path for a variant, fits 100 columns", async () => {
  const cases = await planCases({
    variants: ["baseline", "patched"],
    tasks: [25_000, 50_000, 100_000, 200_000],
  });
  const path = `./${"folder/".repeat(20)}fix.ts`;
  const run = runOf(
    ...cases.map((which) =>
      which.variant === "baseline"
        ? { ...which, outcome: "hung", stranded: 123_456 }
        : { ...which, variant: path },
    ),
  );
  const lines = printed(run).split("\n");
  expect(lines.filter((line) => line.length > 100)).toEqual([]);
  expect(lines).toContainEqual(expect.stringContaining("folder/fix.ts"));
});

test("Markdown keeps a name as text", () => {
  expect(printed(runOf({ variant: "a|<b>_.ts" }), true)).toContain(
    "| submit | a\\|\\<b\\>\\_.ts | 1,000 | 100 ms |",
  );
});
