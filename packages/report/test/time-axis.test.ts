import { expect, test } from "vitest";
import { timeTicks } from "../src/time-axis.js";

const labels = (clock, from, to) => timeTicks(clock, from, to, 4).map(({ label }) => label);

test("steps are never divided", () => {
  expect(labels({ unit: "steps" }, 0, 2.7)).toEqual(["step 0", "1", "2"]);
});

test("elapsed time is divided as a clock divides it", () => {
  expect(labels({ unit: "ms" }, 0, 100_000)).toEqual(["0", "30 s", "1 min", "1 min 30 s"]);
});

test("a magnified axis keeps its labels distinct", () => {
  expect(labels({ unit: "ms" }, 61_000, 61_001)).toEqual(["1 min 1 s", "1 min 1.0005 s", "1 min 1.001 s"]);
});

test("real times are round on the wall clock", () => {
  const origin = Date.UTC(2024, 1, 29, 23, 59, 47, 250);
  expect(labels({ unit: "ms", origin }, 0, 35_000)).toEqual([
    "23:59:50 UTC",
    "00:00:00",
    "00:00:10",
    "00:00:20",
  ]);
  expect(labels({ unit: "ms", origin }, 0, 2 * 86_400_000)[0]).toBe("03-01 00:00 UTC");
});
