import { faults } from "@stagelab/faults";
import { variants } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { difference } from "../src/results/noise.js";
import { confirmLast } from "../src/runner/confirm.js";
import { forecastScanMs, mayOverrun } from "../src/runner/forecast.js";
import { planCases } from "../src/runner/plan.js";
import { runOf } from "./runs.js";

describe("the plan", () => {
  const everyFix = [
    "baseline",
    ...Object.keys(variants).filter((name) => name.startsWith("fix-")),
    "patched",
  ];
  const variantsIn = (cases, name) =>
    cases.filter(({ workload }) => workload === name).map(({ variant }) => variant);

  test("by default times five variants at 200,000 tasks, and tries every fix package on the faults", async () => {
    const cases = await planCases({});
    expect(cases.filter(({ workload }) => workload === "submit")).toEqual(
      ["baseline", "fix-finished-partitions", "fix-pending-tasks", "fix-pipe", "patched"].map((variant) => ({
        workload: "submit",
        variant,
        tasks: 200_000,
      })),
    );
    expect(variantsIn(cases, "executor-loss")).toEqual(everyFix);
    expect(variantsIn(cases, "chain")).toEqual([]);
    expect(variantsIn(cases, "stragglers")).toEqual([]);
  });

  test("keeps a workload that was not named within its limits", async () => {
    const cases = await planCases({ tasks: [5_000_000], variants: ["patched"] });
    expect(cases).toContainEqual({ workload: "submit", variant: "patched", tasks: 5_000_000 });
    expect(cases).toContainEqual({ workload: "random-output", variant: "patched", tasks: 2_000_000 });
  });

  test("with `all` has the rest", async () => {
    const cases = await planCases({ all: true });
    expect(variantsIn(cases, "submit")).toEqual(everyFix);
    expect(variantsIn(cases, "chain")).toEqual(["patched"]);
    expect(variantsIn(cases, "stragglers")).toEqual(["spark-26755-buggy", "spark-26755-fixed", "patched"]);
  });

  test.each(faults.filter(({ workload }) => workload))(
    "with `all` has the workload and the fix of $id",
    async (fault) => {
      expect(variantsIn(await planCases({ all: true }), fault.workload)).toContain(
        fault.package ?? `${fault.id}-fixed`,
      );
    },
  );
});

describe("a second process", () => {
  /** The baseline took 100 ms. `again` has each variant's time in a second process. */
  async function confirm(medianMs, again, saved = undefined) {
    const asked = [];
    const { results } = runOf({}, { variant: "mine", medianMs });
    const [baseline, mine] = await confirmLast(results, saved, async ({ variant }) => {
      asked.push(variant);
      return runOf({ variant, medianMs: again[variant] }).results[0];
    });
    return [difference(mine, baseline), ...asked];
  }

  test.each([
    [105, {}, ["same"]],
    [5, {}, ["faster"]],
    [176, { mine: 101 }, ["same", "mine"]],
    [176, { mine: 50 }, ["same", "mine"]],
    [176, { mine: 180, baseline: 170 }, ["same", "mine", "baseline"]],
    [176, { mine: 180, baseline: 98 }, ["slower", "mine", "baseline"]],
  ])("is asked only about a small difference: %d ms, then %j", async (medianMs, again, expected) => {
    expect(await confirm(medianMs, again)).toEqual(expected);
  });

  test("is asked about a small change from the saved run", async () => {
    expect(await confirm(105, { mine: 99 }, runOf({ variant: "mine", medianMs: 60 }))).toEqual([
      "same",
      "mine",
    ]);
  });
});

describe("the forecast", () => {
  const scan = (tasks) => 14_000 * (tasks / 200_000) ** 2;

  test("finds a scan's time from sizes that take under a second", async () => {
    const times = [];
    const timeAt = async (tasks) => times[times.push(scan(tasks)) - 1];
    expect(await forecastScanMs(timeAt, 2_000_000)).toBeCloseTo(1_400_000);
    expect(Math.max(...times)).toBeLessThan(1000);
  });

  test.each([
    ["fast", (tasks) => tasks / 200_000],
    ["slow but linear", (tasks) => tasks / 10],
  ])("finds no scan in a variant that is %s", async (_, time) => {
    expect(await forecastScanMs(async (tasks) => time(tasks), 50_000_000)).toBeUndefined();
  });

  test("is not made for the default run", async () => {
    expect((await planCases({})).filter((which) => mayOverrun(which, 300))).toEqual([]);
    expect(mayOverrun({ workload: "submit", tasks: 2_000_000 }, 300)).toBe(true);
  });
});
