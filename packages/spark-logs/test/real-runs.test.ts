import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { tasksOf } from "@stagelab/simulator";
import { describe, expect, test } from "vitest";
import { diagnose } from "../src/index.js";
import { fixture, HANG } from "./recorded.js";
import { diagnoseText } from "./written-log.js";

const LIVE_EXECUTOR = { ...HANG, launched: 9, stranded: [1, 3, 6, 9, 12], executors: ["1"] };
const IDLE = {
  kind: "idle-stage",
  stage: 1,
  attempt: 1,
  stranded: [1],
  cause: expect.stringContaining("SPARK-30325"),
};
const PIPE = {
  kind: "task-failures",
  partition: 1,
  piped: true,
  firstError: expect.stringContaining("exited with status 3"),
};
const RUNS = [
  ["hang-2.4.1", "hung", { ...HANG, launched: 10, executors: ["1"] }],
  ["hang-2.4.1-live-executor", "hung", LIVE_EXECUTOR],
  ["idle-2.4.6", "hung", IDLE],
  ["idle-4.1.2", "hung", IDLE],
  [
    "fetch-abort-4.1.2",
    "aborted",
    {
      kind: "stage-attempts-exhausted",
      stage: 1,
      attempt: 3,
      limit: 4,
      setting: "spark.stage.maxConsecutiveAttempts",
      blamed: [{ executor: "0", host: "localhost", fetchFailures: 4 }],
    },
  ],
  [
    "task-abort-2.4.1",
    "aborted",
    {
      kind: "task-failures",
      stage: 0,
      partition: 2,
      failures: 4,
      piped: false,
      firstError: "java.lang.IllegalStateException: bad record 2",
    },
  ],
  ["pipe-2.4.1", "aborted", PIPE],
  ["pipe-4.1.2", "aborted", PIPE],
  [
    "pyspark-pipe-3.5.5",
    "aborted",
    { piped: true, firstError: expect.stringContaining("`false` exited with error code 1") },
  ],
  ["pyspark-sql-3.5.5", "succeeded"],
  ["recovers-2.4.6", "succeeded"],
  ["recovers-4.1.2", "succeeded"],
  ["speculation-2.4.1", "succeeded"],
  ["skipped-2.4.1", "succeeded"],
  ["sql-aqe-4.1.2", "succeeded"],
];

describe.each(["events", "driver"])("from the %s log", (source) => {
  test.each(RUNS)("%s is %s", async (run, verdict, ...findings) => {
    const sparkVersion = /\d\.\d\.\d/.exec(run)[0];
    const diagnosis = await diagnose(fixture(`${run}.${source}.gz`));
    expect(diagnosis).toMatchObject({ sparkVersion, verdict, findings, missing: [] });
  });
});

test.each([
  ["hang-2.4.1", "hung", HANG],
  ["hang-2.4.1-live-executor", "hung", LIVE_EXECUTOR],
  ["recovers-2.4.6", "running"],
  ["running-2.4.1", "running"],
])("the live log of %s, which lacks its tail, is %s", async (run, verdict, ...findings) => {
  expect(await diagnose(fixture(`${run}.live.gz`))).toMatchObject({ verdict, findings, missing: [] });
});

const scripted = brotliDecompressSync(readFileSync(fixture("scripted.jsonl.br")))
  .toString()
  .trim()
  .split("\n");
const ABORTS = { taskFailures: "task-failures", stageAttempts: "stage-attempts-exhausted" };

describe.each(["events", "driver"])("the %s log of Spark's scheduler under a script", (source) => {
  test.each(scripted.map((line) => JSON.parse(line)))("$name ends as Spark did", async (run) => {
    const { kind, stranded, reason } = run.outcome;
    const { verdict, findings, replay } = await diagnoseText(run[source]);
    expect(verdict).toBe(kind === "crashed" ? "aborted" : kind);
    const kinds = kind === "succeeded" ? [] : [ABORTS[reason] ?? "stranded-partitions"];
    expect(findings.map((finding) => finding.kind)).toEqual(kinds);
    if (kind !== "hung") return;
    expect(findings[0].stranded).toEqual([...tasksOf(stranded[0])].map(({ partition }) => partition));
    expect(replay).toMatchObject({ form: "transcript", reproduced: true });
  });
});
