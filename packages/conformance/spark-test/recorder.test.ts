import { checkFaults, findSpark, RealSpark, TRACE_FEATURES } from "@stagelab/real-spark";
import { parseScenario, playScenario } from "@stagelab/simulator";
import { afterAll, expect, test } from "vitest";
import { compare } from "../src/compare.js";
import { readFaultTable } from "../src/fault-table.js";
import { readRecordings } from "../src/store.js";

const spark = await RealSpark.start(findSpark(process.env.SPARK_HOME ?? "$SPARK_HOME"));
afterAll(() => spark.close());
const { builtIn, random } = readRecordings(spark.version);
const onBridge = (scenario) => spark.drive((subject) => playScenario(scenario, subject));

test("Spark does again what it was recorded to do", () => {
  expect(builtIn.length).toBeGreaterThan(100);
  for (const { scenario, result } of [...builtIn, ...random]) {
    expect(spark.record(scenario), scenario.name).toMatchObject(result);
  }
});

test("Spark's own threads and timer give the same as the recorder's", () => {
  const { scenario } = builtIn.find(({ result }) => result.name === "incident-minimal");
  expect(spark.record(scenario, { live: true })).toEqual(spark.record(scenario));
});

test("the simulator's player, over the bridge, sees what the recorder's own player does", async () => {
  const traces = Array.from({ length: 100 }, (_, seed) =>
    spark.generate({ generator: "wide", seed, faults: [1, 8], features: TRACE_FEATURES }),
  );
  const kinds = [];
  for (const { scenario, result } of [...builtIn, ...traces]) {
    const played = await onBridge(scenario);
    // Only the recorder describes a hang.
    const outcome =
      result.outcome.kind === "hung"
        ? { kind: "hung", stranded: [], progress: [], waiting: [] }
        : result.outcome;
    const { kind, details } = compare({ ...result, outcome }, played);
    expect({ differs: kind === "differs", details }, scenario.name).toEqual({ differs: false, details: [] });
    kinds.push(kind);
  }
  expect(kinds.filter((kind) => kind === "undecided").length).toBeLessThan(10);
});

test("check finds what the table of faults by release says", async () => {
  const found = new Map((await checkFaults(spark)).map(({ id, status }) => [id, status]));
  const listed = [...readFaultTable().get(spark.version)];
  expect(listed.map(([id]) => [id, found.get(id)])).toEqual(listed);
});

test("the recorder's own refusal is not taken for a crash of Spark", async () => {
  const huge = parseScenario(
    { stages: [{ id: 0, partitions: 50_001 }], executors: [{ id: "1", host: "a" }] },
    "huge",
  );
  await expect(onBridge(huge)).rejects.toThrow("at most 50,000 partitions");
});
