import { describe, expect, test } from "vitest";
import { run } from "./harness.js";

function rows({ mapStage, resultStage, vary }) {
  const source = mapStage({
    name: "source",
    partitions: 8,
    run({ partition }) {
      if (vary === "order") {
        const ids = Array.from({ length: 20 }, (_, index) => partition * 20 + index).sort(
          () => Math.random() - 0.5,
        );
        return ids.flatMap((row) => Array.from({ length: 32 }, (_, column) => [column, { row }]));
      }
      return Array.from({ length: 500 }, (_, index) => {
        const row = partition * 500 + index;
        return [vary === "keys" ? Math.floor(Math.random() * 32) : row, { row }];
      });
    },
  });
  return resultStage({
    name: "collect",
    partitions: 32,
    inputs: { source },
    run: ({ inputs }) => [...inputs.source].map(([, { row }]) => row),
  });
}

function killAtFirstResult(params, options) {
  let killed = false;
  const onProgress = ({ type, stage, executor }, executors) => {
    if (!killed && type === "taskFinished" && stage === "collect")
      killed = process.kill(executors.get(executor).pid, "SIGKILL");
  };
  return run(rows, { params, onProgress, ...options });
}

const EVERY_ROW = Array.from({ length: 4000 }, (_, row) => row);
const sorted = (results) => results.flat().sort((a, b) => a - b);
const collected = (eventsOf) => eventsOf("taskFinished").filter(({ stage }) => stage === "collect").length;

describe("when an executor is lost after the first result", () => {
  test("random keys give every row once, where the baseline does not", async () => {
    expect(sorted((await killAtFirstResult({ vary: "keys" })).results)).toEqual(EVERY_ROW);
    const { results } = await killAtFirstResult({ vary: "keys" }, { variant: "baseline" });
    expect(sorted(results)).not.toEqual(EVERY_ROW);
  });

  test("no result is redone if nothing varies", async () => {
    const { results, eventsOf } = await killAtFirstResult({});
    expect(sorted(results)).toEqual(EVERY_ROW);
    expect(eventsOf("stageStarted").filter(({ stage }) => stage === "source")).toHaveLength(2);
    expect(collected(eventsOf)).toBe(32);
  });

  test("partitions that are matched up by position see one order of the pairs", async () => {
    const { results, eventsOf } = await killAtFirstResult({ vary: "order" });
    for (const column of results) expect(column).toEqual(results[0]);
    expect(collected(eventsOf)).toBeGreaterThan(32);
  });
});

test("readers of different widths see the same run of a random stage", async () => {
  const { results } = await run(({ mapStage, resultStage }) => {
    const draws = mapStage({
      name: "draws",
      partitions: 4,
      run: ({ partition }) => [[partition, Math.random()]],
    });
    const copy = (partitions) =>
      mapStage({
        name: `copy ${partitions}`,
        partitions,
        inputs: { draws },
        run: ({ inputs }) => inputs.draws,
      });
    const run = ({ inputs }) => [new Map(inputs.left), new Map(inputs.right)];
    return resultStage({ name: "both", partitions: 1, inputs: { left: copy(2), right: copy(3) }, run });
  });
  const [[left, right]] = results;
  expect(left.size).toBe(4);
  expect(left).toEqual(right);
});
