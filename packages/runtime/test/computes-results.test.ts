import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { defineJob, mapStage, resultStage, runJob } from "../src/index.js";
import { run, shuffleFiles, temporaryDirectory } from "./harness.js";

test("many small tasks give their results in order", async () => {
  const { results, eventsOf } = await run(({ resultStage }) =>
    resultStage({ name: "double", partitions: 20_000, run: ({ partition }) => 2 * partition }),
  );
  expect(results).toEqual(Array.from({ length: 20_000 }, (_, index) => 2 * index));
  expect(eventsOf("taskFinished")).toHaveLength(20_000);
  expect(eventsOf("taskFinished").at(-1)).toMatchObject({ stage: "double", finished: 20_000, tasks: 20_000 });
});

test("a diamond whose sides have different widths joins by key", async () => {
  const { results } = await run(({ mapStage, resultStage }) => {
    const numbers = mapStage({
      name: "numbers",
      partitions: 5,
      run: ({ partition }) => [[`k${partition}`, partition]],
    });
    const times = (factor) =>
      mapStage({
        name: `times ${factor}`,
        partitions: factor,
        inputs: { numbers },
        async *run({ inputs }) {
          for (const [key, value] of inputs.numbers) yield [key, factor * value];
        },
      });
    return resultStage({
      name: "join",
      partitions: 4,
      inputs: {
        left: times(2),
        right: times(3),
        none: mapStage({ name: "none", partitions: 0, run: () => [] }),
      },
      run: ({ inputs: { left, right, none } }) =>
        [...left, ...none].map(([key, value]) => [key, value + new Map(right).get(key)]),
    });
  });
  expect(Object.fromEntries(results.flat())).toEqual({ k0: 0, k1: 5, k2: 10, k3: 15, k4: 20 });
});

test("an object is captured when it is handed over", async () => {
  const { results } = await run(({ mapStage, resultStage }) => {
    const shared = {};
    const source = mapStage({
      name: "source",
      partitions: 1,
      *run() {
        for (shared.n = 0; shared.n < 50; shared.n++) yield [shared.n, shared];
      },
    });
    const run = ({ inputs }) => Object.assign(shared, [...inputs.source][0][1]);
    return resultStage({ name: "copy", partitions: 50, inputs: { source }, run });
  });
  expect(results).toEqual(Array.from({ length: 50 }, (_, n) => ({ n })));
});

test("a shuffle makes one file for each map task, however large", async () => {
  let files = [];
  const { results } = await run(
    ({ mapStage, resultStage }) => {
      const big = mapStage({
        name: "big",
        partitions: 3,
        *run() {
          for (let key = 0; key < 400; key++) yield [key, new Uint8Array(100_000).fill(key % 100)];
        },
      });
      const run = ({ inputs }) => [...inputs.big].reduce((sum, [, bytes]) => sum + bytes.at(-1), 0);
      return resultStage({ name: "sum", partitions: 100, inputs: { big }, run });
    },
    {
      onProgress(event, executors) {
        if (event.type === "stageStarted") files = shuffleFiles(executors);
      },
    },
  );
  expect(files).toHaveLength(3);
  expect(results).toEqual(Array.from({ length: 100 }, (_, partition) => 12 * partition));
});

test("tasks in a batch do not wait behind one that blocks its executor", async () => {
  // The last two can finish only if they run at the same time.
  const { results } = await run(
    ({ resultStage, fs, directory }) =>
      resultStage({
        name: "meet",
        partitions: 3002,
        run({ partition }) {
          if (partition < 3000) return true;
          const flag = (task) => `${directory}/${task}`;
          fs.writeFileSync(flag(partition), "");
          while (!fs.existsSync(flag(6001 - partition)))
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
          return true;
        },
      }),
    { params: { directory: temporaryDirectory() } },
  );
  expect(results).toEqual(Array(3002).fill(true));
});

test("all that a task prints reaches a slow reader", () => {
  const script = fileURLToPath(new URL("jobs/prints.js", import.meta.url));
  const { stdout } = spawnSync("sh", [
    "-c",
    '"$0" "$1" | { read -r first; sleep 1; wc -l; }',
    process.execPath,
    script,
  ]);
  expect(Number(stdout)).toBe(19_999);
});

test("a job with no tasks has no results", async () => {
  const { results } = await run(({ resultStage }) => resultStage({ name: "none", partitions: 0, run() {} }));
  expect(results).toEqual([]);
});

describe("bad input", () => {
  const one = { name: "one", partitions: 1, run: () => [] };
  const refusal = (stage, options) =>
    runJob(
      defineJob(import.meta.url, () => stage),
      options,
    );

  test.each([
    [resultStage({ ...one, partitions: -1 }), {}, /"one" has -1 partitions/],
    [mapStage(one), {}, /must return a resultStage/],
    [
      resultStage({ ...one, inputs: { a: resultStage(one) } }),
      {},
      /input "a" of stage "one" is not a mapStage/,
    ],
    [
      resultStage({ ...one, partitions: 1e5, inputs: { a: mapStage({ ...one, partitions: 1e5 }) } }),
      {},
      /the limit is/,
    ],
    [resultStage(one), { files: [] }, /no option "files". Choose from: params, /],
    [resultStage(one), { params: { parse() {} } }, /parameters are sent to other processes/],
    [resultStage(one), { params: [new URL("file:///")] }, /parameters .* an instance of URL/],
    [resultStage({ ...one, combine() {} }), {}, /combine, which is for a mapStage/],
    [Promise.resolve(resultStage(one)), {}, /cannot be async/],
    [resultStage({ ...one, inputs: mapStage(one) }), {}, /inputs of stage "one" need names/],
    [resultStage(one), { executors: 0 }, /executors must be a whole number/],
    [resultStage(one), { maxTaskFailures: 0 }, /maxTaskFailures must be/],
    [resultStage(one), { variant: "nope" }, /unknown variant/],
    [resultStage(one), { scratchDirectory: "/no/such/place" }, /cannot be written in \/no\/such\/place/],
  ])("%#", (stage, options, message) => expect(refusal(stage, options)).rejects.toThrow(message));

  test("a module that does not define the job", async () => {
    const job = defineJob(new URL("../dist/index.js", import.meta.url), () => resultStage(one));
    await expect(runJob(job)).rejects.toThrow(/cannot load .*: loading it does not define this job/);
  });

  test("a job that differs between processes", async () => {
    const { error } = await run(({ resultStage }) =>
      resultStage({ name: `${process.pid}`, partitions: 1, run() {} }),
    );
    expect(error.message).toMatch(/built other stages/);
  });

  test("a module that exits as it loads is not tried again", async () => {
    const { error, eventsOf } = await run(
      ({ resultStage, driver }) =>
        process.pid === driver ? resultStage({ name: "one", partitions: 1, run() {} }) : process.exit(2),
      { params: { driver: process.pid } },
    );
    expect(error.message).toMatch(/cannot load .*: executor 0 exited with status 2/);
    expect(eventsOf("executorStarted")).toHaveLength(1);
  });

  test("a module that runs its own job does not fork without end", () => {
    const { stderr } = spawnSync(process.execPath, [
      fileURLToPath(new URL("jobs/runs-itself.js", import.meta.url)),
    ]);
    expect(String(stderr)).toMatch(/runJob was called in an executor/);
  });

  test("records that are not pairs, and a result that cannot be sent", async () => {
    const giving = ({ mapStage, resultStage, records }) => {
      const words = mapStage({ name: "words", partitions: 1, run: () => records });
      return resultStage({ name: "end", partitions: 1, inputs: { words }, run() {} });
    };
    const messageFor = async (records) => (await run(giving, { params: { records } })).error.message;
    expect(await messageFor(["ab"])).toMatch(/\[key, value\] pairs .* not 'ab'/);
    expect(await messageFor({ ab: 1 })).toMatch(/\[key, value\] pairs, not { ab: 1 }/);
    const unsendable = await run(({ resultStage }) =>
      resultStage({ name: "end", partitions: 1, run: () => ({ f() {} }) }),
    );
    expect(unsendable.error.message).toMatch(/could not be cloned/);
  });

  test.each([
    ["shuffle", /stage "source" .* an instance of URL/],
    ["input", /stage "end" .* an instance of TaskInput .* spread it into an array/],
    ["huge", /stage "end" .* at least 2.10 GiB, and the limit for one value is 1.94 GiB/],
  ])("a value that cannot be sent ends the job at once (%s)", async (what, message) => {
    const { error, eventsOf } = await run(
      ({ mapStage, resultStage, what }) => {
        const source = mapStage({
          name: "source",
          partitions: 1,
          run: () => [[0, what === "shuffle" && new URL("file:///")]],
        });
        const run = ({ inputs }) => (what === "input" ? inputs.source : new Uint8Array(2.1 * 2 ** 30));
        return resultStage({ name: "end", partitions: 1, inputs: { source }, run });
      },
      { params: { what } },
    );
    expect(error.failure.kind).toBe("unsendable");
    expect(error.message).toMatch(message);
    expect(eventsOf("taskFailed")).toEqual([]);
  });
});
