import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, start, stagelab } = inEmptyFolder();
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("compares baseline with patched, marks where they part and explains the hang", async () => {
  const { stdout, status } = await stagelab("run incident-1000");
  expect(status).toBe(0);
  expect(stdout).toMatch(/step +baseline +patched/);
  expect(stdout.match(/^> *\d+/gm)).toEqual(["> 14"]);
  expect(stdout).toMatch(/outcome +hung +succeeded/);
  expect(stdout).toContain("685/685 finished; the DAG scheduler counts 577/685");
});

test("every variant at once still fits 100 columns", async () => {
  const { variants } = JSON.parse((await stagelab("list variants --json")).stdout);
  const { stdout } = await stagelab(`run incident-1000 --variant ${variants.map(({ name }) => name)}`);
  expect(
    stdout
      .match(/^ +outcome .*/gm)
      .join(" ")
      .match(/hung|succeeded/g).length,
  ).toBe(variants.length);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(100);
});

test("--json prints a line for each scenario and variant", async () => {
  const { stdout } = await stagelab("run incident-1000 spark-30325 --variant spark-2.4.1,spark-2.4.6 --json");
  expect(jsonLines(stdout).map(({ name, variant, outcome }) => [name, variant, outcome.kind])).toEqual([
    ["incident-1000", "spark-2.4.1", "hung"],
    ["incident-1000", "spark-2.4.6", "succeeded"],
    ["spark-30325", "spark-2.4.1", "hung"],
    ["spark-30325", "spark-2.4.6", "succeeded"],
  ]);
});

test.each([
  ["incident-1000 --variant baseline", 1],
  ["incident-1000 --variant patched", 0],
  ["stage-retry-7-of-8 --variant baseline", 0],
])("--check on %s exits %i", async (words, status) => {
  expect((await stagelab(`run --check ${words}`)).status).toBe(status);
});

test("--log counts from 109/685 to 685/685, as the real driver did", async () => {
  const { stdout } = await stagelab("run incident-1000 --variant baseline --log");
  const counts = [...stdout.matchAll(/Finished task .* in stage 1\.1 .*\((\d+)\/685\)/g)].map(
    ([, count]) => +count,
  );
  expect([counts[0], counts.at(-1), counts.length]).toEqual([109, 685, 577]);
});

test("a scenario's text stays text in the terminal and in the page", async () => {
  const id = "<img src=x>\u001b[2J";
  const scenario = {
    about: `</script>${id}`,
    stages: [{ id: 0, partitions: 1 }],
    executors: [{ id, host: "h" }],
    steps: [{ op: "offer", executor: id, cores: 1 }],
  };
  writeFileSync(join(cwd, "odd.json"), JSON.stringify(scenario));
  for (const flags of ["--html odd.html", "--log"]) {
    const { stdout } = await stagelab(`run odd.json ${flags}`);
    expect(stdout).toContain("\\u001b[2J");
    expect(stdout).not.toContain("\u001b");
  }
  const page = readFileSync(join(cwd, "odd.html"), "utf8");
  expect(page).toContain("img src=x");
  expect(page).not.toContain("<img");
});

test.each([
  ["run nothing.json", "nothing.json: no such file or built-in scenario"],
  ["run incident-1000 --variant fixed", 'unknown variant "fixed"'],
  ["run incident-1000 --json --log", "cannot be used with"],
  ["run incident-1000 --json --html no/such/page.html", "the page cannot be written"],
  ["run", "missing required argument"],
  ["list jobs", "Allowed choices"],
])("%s exits 2 with one message", async (words, message) => {
  const { stderr, status } = await stagelab(words);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr.trim()).not.toContain("\n");
});

test("list shows scenarios, variants and workloads", async () => {
  const { stdout } = await stagelab("list");
  for (const name of ["incident-1000", "spark-4.1.2", "submit-local"])
    expect(stdout).toContain(`\n  ${name} `);
});

const save = (name, scenario) => writeFileSync(join(cwd, name), JSON.stringify(scenario));
const oneExecutor = [{ id: "1", host: "h" }];

test("variants whose registered outputs differ do not agree", async () => {
  const { stdout } = await stagelab("run service-loss-then-fetch-failure --variant spark-2.4.6,spark-4.1.2");
  expect(stdout).toMatch(/^> *\d+ .* unregistered 0:/m);
  expect(stdout).not.toContain("agree");
});

test("with several jobs, the table says how each ended", async () => {
  const { stdout } = await stagelab("run shared-stage-abort-spares-other-job --variant patched");
  expect(stdout).toMatch(/job 0 +aborted: stage 1.*\n +job 1 +succeeded/);
});

test("the scan of a large stage is announced before it starts, and only for a variant that scans", async () => {
  save("large.json", { stages: [{ id: 0, partitions: 200_000 }], executors: oneExecutor });
  const { child, ended } = start("run large.json --variant baseline");
  const [note] = await once(child.stderr, "data");
  child.kill();
  await ended;
  expect(note).toMatch(/baseline scans .* 200,000 tasks/);
  expect((await stagelab("run large.json --variant patched")).stderr).toBe("");
});

test("--log reaches its reader while the run goes on, and a slow reader misses nothing", async () => {
  save("long.json", { stages: [{ id: 0, partitions: 5000 }], executors: oneExecutor });
  // This variant's run ends only once the reader has seen some of the log.
  writeFileSync(
    join(cwd, "waits.mjs"),
    `import { existsSync } from "node:fs";
     import { patched, withScheduling } from "@stagelab/variants";
     export default withScheduling(patched, { taskCopies(...given) {
       const copies = patched.scheduling.taskCopies(...given);
       const succeeded = copies.succeeded.bind(copies);
       let count = 0;
       copies.succeeded = (task) => {
         if (++count === 1000) while (!existsSync("seen"));
         succeeded(task);
       };
       return copies;
     } });`,
  );
  const { child, ended } = start("run long.json --variant waits.mjs --log");
  await once(child.stdout, "data");
  child.stdout.pause();
  writeFileSync(join(cwd, "seen"), "");
  setTimeout(() => child.stdout.resume(), 500);
  expect((await ended).stdout.match(/Finished task/g).length).toBe(5000);
});

const random = (conf) => ({
  conf,
  stages: [
    { id: 0, partitions: 1, output: "undeclared" },
    { id: 1, partitions: 2, parents: [0] },
  ],
  executors: [...oneExecutor, { id: "2", host: "i" }],
  steps: [
    { op: "offer", executor: "1", cores: 1 },
    { op: "succeed", tasks: "0.0:0" },
    { op: "offer", executor: "2", cores: 1 },
    { op: "succeed", tasks: "1.0:0" },
    { op: "die", executor: "1" },
  ],
});

test("a wrong result is explained, and fails --check", async () => {
  save("random.json", random({}));
  const { stdout, status } = await stagelab("run random.json --variant spark-4.1.2 --check");
  expect(status).toBe(1);
  expect(stdout).toContain("executor 1 dies");
  expect(stdout).toMatch(/^spark-4.1.2: succeeded, with a wrong result \(mixed-outputs\)\n {2}\S/m);
});

test("the default variants suit the scenario", async () => {
  save(
    "checksums.json",
    random({ "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch": true }),
  );
  const { stdout } = await stagelab("run checksums.json found-late-notice");
  expect(stdout).toMatch(/step +spark-4.1.2 +spark-4.3.0 +patched\n/);
  expect(stdout).toContain("spark-3.5.5 is left out, since it does not model checksum retry.");
  expect(stdout).toMatch(/step +late-notice-buggy +baseline +patched\n/);
});
