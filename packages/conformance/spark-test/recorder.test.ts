import { checkFaults, findSpark, RealSpark, TRACE_FEATURES } from "@stagelab/real-spark";
import { parseScenario, playScenario, readScenario } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import { afterAll, expect, test } from "vitest";
import { compare } from "../src/compare.js";
import { readFaultTable } from "../src/fault-table.js";
import { readRecordings } from "../src/store.js";

const spark = await RealSpark.start(findSpark(process.env.SPARK_HOME ?? "$SPARK_HOME"));
afterAll(() => spark.close());
const { builtIn, random, wide, cases } = readRecordings(spark.version);
const onBridge = (scenario) => spark.drive((subject) => playScenario(scenario, subject));

test("Spark does again what it was recorded to do", () => {
  expect(builtIn.length).toBeGreaterThan(100);
  for (const { scenario, result } of [...builtIn, ...random, ...wide, ...cases]) {
    expect(spark.record(scenario), scenario.name).toEqual(result);
  }
});

test("Spark's own threads and timer give the same as the recorder's", () => {
  const { scenario } = builtIn.find(({ result }) => result.name === "incident-minimal");
  expect(spark.record(scenario, { live: true })).toEqual(spark.record(scenario));
});

const model = variants[`spark-${spark.version}`];

test("the model agrees with fresh traces", () => {
  const kinds = Array.from({ length: 100 }, (_, seed) => {
    const { scenario, result } = spark.generate({
      generator: "wide",
      seed,
      faults: [1, 8],
      features: TRACE_FEATURES,
    });
    const { kind, details } = compare(result, playScenario(scenario, model));
    expect({ differs: kind === "differs", details }, scenario.name).toEqual({ differs: false, details: [] });
    return kind;
  });
  expect(kinds.filter((kind) => kind === "undecided").length).toBeLessThan(10);
});

test("a hang on Spark is explained as it is on the model", async () => {
  const hangs = builtIn.filter(({ result }) => result.outcome.kind === "hung");
  const reasons = new Set();
  for (const { scenario } of hangs) {
    const { violation } = await onBridge(scenario);
    expect(violation, scenario.name).toEqual(playScenario(scenario, model).violation);
    reasons.add(violation.reason);
  }
  expect(reasons.size).toBeGreaterThanOrEqual(4);
});

test("a scenario may carry a setting that only Spark has", async () => {
  const scenario = {
    ...readScenario("stage-failure-count-reset-by-success"),
    conf: { "spark.stage.maxAttempts": "2", "spark.stage.maxConsecutiveAttempts": "2" },
  };
  expect((await onBridge(scenario)).result.outcome).toMatchObject({
    kind: "aborted",
    reason: "other",
    message: expect.stringContaining("spark.stage.maxAttempts"),
  });
});

test("check finds what the table of faults by release says", async () => {
  const found = await checkFaults(spark);
  const ids = (wanted) => found.filter(({ status }) => status === wanted).map(({ id }) => id);
  expect({ present: ids("present"), untested: ids("untested") }).toEqual(readFaultTable()[spark.version]);
});

test("the recorder's own refusal is not taken for a crash of Spark", async () => {
  const huge = parseScenario(
    { stages: [{ id: 0, partitions: 50_001 }], executors: [{ id: "1", host: "a" }] },
    "huge",
  );
  await expect(onBridge(huge)).rejects.toThrow("at most 50,000 partitions");
});
