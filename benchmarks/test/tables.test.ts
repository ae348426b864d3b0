import { expect, test } from "vitest";
import { resultTables } from "../src/report/result-tables.js";
import { renderTables } from "../src/report/table.js";
import { planCases } from "../src/runner/plan.js";
import { runOf } from "./runs.js";

const printed = (run, markdown = false) => renderTables("heading", resultTables(run), markdown);

test("a ratio within the noise is in brackets", () => {
  const text = printed(
    runOf({}, { variant: "near", medianMs: 110 }, { variant: "far", medianMs: 0.04, spreadMs: 0 }),
  );
  expect(text).toMatch(/near .* \(1\.10x slower\)$/m);
  expect(text).toMatch(/far .* 2,500x faster$/m);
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
