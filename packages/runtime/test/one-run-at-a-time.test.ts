import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project, run, shuffleFiles, temporaryDirectory } from "./harness.js";

/** The first run of partition 0 reads its input, and then outlasts the fetch failure that starts the next attempt. */
function straggler({ mapStage, resultStage, fs, directory, isRandom }) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const until = async (name) => {
    while (!fs.existsSync(`${directory}/${name}`)) await pause(5);
  };
  const source = mapStage({
    name: "source",
    partitions: 1,
    run: () =>
      Array(2)
        .fill(isRandom ? Math.random() : 1)
        .map((value, key) => [key, value]),
  });
  async function run({ partition, attempt, inputs }) {
    const log = (text) => fs.appendFileSync(`${directory}/log-${partition}`, `${text} ${attempt}\n`);
    log("start");
    if (partition === 1 && attempt === 0) {
      await until("read");
      fs.writeFileSync(`${directory}/waiting`, "");
      await until("damaged");
    }
    const [[, value]] = inputs.source;
    if (partition === 0 && attempt === 0) {
      fs.writeFileSync(`${directory}/read`, "");
      await until("retrying");
      await pause(300);
    } else if (partition === 1) await pause(800);
    log("end");
    return { attempt, value };
  }
  return resultStage({ name: "save", partitions: 2, inputs: { source }, run });
}

async function runStraggler({ isRandom, variant }) {
  const directory = temporaryDirectory();
  const onProgress = ({ type, stage, attempt }, executors) => {
    if (type !== "stageStarted" || stage !== "save") return;
    if (attempt > 0) return writeFileSync(`${directory}/retrying`, "");
    const damage = setInterval(() => {
      if (!existsSync(`${directory}/waiting`)) return;
      clearInterval(damage);
      for (const file of shuffleFiles(executors)) rmSync(file);
      writeFileSync(`${directory}/damaged`, "");
    }, 5);
  };
  const { results } = await run(straggler, {
    params: { directory, isRandom },
    onProgress,
    variant,
    executors: 3,
  });
  return { results, log: readFileSync(`${directory}/log-0`, "utf8").trim().split("\n") };
}

test("a partition is not run again while its earlier run, which may yet count, goes on", async () => {
  const { results, log } = await runStraggler({ isRandom: false });
  expect(log).toEqual(["start 0", "end 0"]);
  expect(results).toEqual([
    { attempt: 0, value: 1 },
    { attempt: 1, value: 1 },
  ]);
});

test("a discarded run ends before the run that counts begins", async () => {
  const { results, log } = await runStraggler({ isRandom: true });
  expect(log).toEqual(["start 0", "end 0", "start 1", "end 1"]);
  expect(results[0]).toEqual(results[1]);
});

test("a run that the scheduler rejects does not replace the result that it accepted", async () => {
  // This variant does not tell the retry of an earlier attempt's success, so the partition runs again.
  const { results, log } = await runStraggler({ isRandom: false, variant: "spark-23433-buggy" });
  expect(log).toEqual(["start 0", "end 0", "start 1", "end 1"]);
  expect(results[0].attempt).toBe(0);
});

test.each([
  ["params.list", ({ list }) => list.shift()],
  ["params.counts", ({ counts }) => counts.set("a", 2)],
  ["params.weights", ({ weights }) => weights.fill(1, 5, 6)],
  ["params.rows[0]", ({ rows }) => Object.assign(rows[0], { seen() {} })],
])("a change to %s fails the job, and reaches no retry", async (path, change) => {
  const { node } = project({
    "job.js": `import { defineJob, isExecutor, resultStage, runJob } from "@stagelab/runtime";
      const job = defineJob(import.meta.url, (params) => resultStage({ name: "change", partitions: 1, run() {
        console.log("ran");
        (${change})(params);
        throw new Error("once");
      } }));
      const params = { list: [1, 2, 3], counts: new Map([["a", 1]]), weights: new Float64Array(2e6), rows: [{}] };
      if (!isExecutor) await runJob(job, { params }).catch((error) => console.log(error.failure.kind, error.message));`,
  });
  expect(node("job.js")).toBe(
    `ran\nparamsChanged a task changed ${path}, which other tasks and retries would see. Change a copy\n`,
  );
});
