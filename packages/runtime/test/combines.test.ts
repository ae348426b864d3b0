import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { run, shuffleFiles } from "./harness.js";

test("values are merged before they are written, and a reader gets each key once", async () => {
  let bytes = 0;
  const { results } = await run(
    ({ mapStage, resultStage }) => {
      const ones = mapStage({
        name: "ones",
        partitions: 3,
        *run() {
          for (let n = 0; n < 30_000; n++) yield [["a", 1, "1"][n % 3], 1];
        },
        combine: (a, b) => a + b,
      });
      return resultStage({
        name: "counts",
        partitions: 1,
        inputs: { ones },
        run: ({ inputs }) => [...inputs.ones],
      });
    },
    {
      onProgress({ type }, executors) {
        if (type === "stageStarted")
          bytes = shuffleFiles(executors).reduce((sum, file) => sum + statSync(file).size, 0);
      },
    },
  );
  expect(results).toEqual([
    [
      ["a", 30_000],
      [1, 30_000],
      ["1", 30_000],
    ],
  ]);
  expect(bytes).toBeLessThan(300);
});

test("combine may change its first value, and a task may use an object again", async () => {
  const { results } = await run(({ mapStage, resultStage }) => {
    const flat = { sum: 0 };
    const nested = { sum: 0, list: [] };
    const source = mapStage({
      name: "source",
      partitions: 2,
      *run({ partition }) {
        for (const n of [1, 2, 3]) {
          yield ["flat", Object.assign(flat, { sum: n })];
          nested.list[0] = 10 * partition + n;
          yield ["nested", nested];
        }
      },
      combine(merged, { sum, list }) {
        merged.sum += sum;
        merged.list?.push(...list);
        return merged;
      },
    });
    const run = ({ inputs }) => Object.fromEntries(inputs.source);
    return resultStage({ name: "merged", partitions: 1, inputs: { source }, run });
  });
  expect(results).toEqual([{ flat: { sum: 12 }, nested: { sum: 0, list: [1, 2, 3, 11, 12, 13] } }]);
});

test.each([
  ["(a, b) => { a.push(...b); }", /must return the merged value/],
  ["async (a) => a", /cannot be async/],
  ["'sum'", /combine of stage "lists" must be a function/],
])("combine: %s is an error", async (combine, message) => {
  const { error } = await run(
    ({ mapStage, resultStage, combine }) => {
      const lists = mapStage({
        name: "lists",
        partitions: 1,
        run: () => [
          [0, [1]],
          [0, [2]],
        ],
        combine: new Function(`return ${combine}`)(),
      });
      return resultStage({ name: "end", partitions: 1, inputs: { lists }, run() {} });
    },
    { params: { combine } },
  );
  expect(error.message).toMatch(message);
});
