import { formatScenario, parseScenario, playScenario, tasksOf } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnose } from "../src/index.js";
import { fixture } from "./recorded.js";
import { incident, WrittenLog } from "./written-log.js";

/** Goes through the file's text, as `stagelab run` would. */
async function outcomeOn(variant, diagnosis) {
  const scenario = parseScenario(JSON.parse(formatScenario(await diagnosis.scenario())), "from-log");
  return playScenario(scenario, variants[variant], { outputs: false }).result.outcome;
}

async function expectSameHang(diagnosis, variant, partitions) {
  const { stranded } = await outcomeOn(variant, diagnosis);
  expect(stranded.flatMap((list) => [...tasksOf(list)].map(({ partition }) => partition))).toEqual(
    partitions,
  );
  expect(await outcomeOn("patched", diagnosis)).toEqual({ kind: "succeeded" });
}

const kinds = (run, sources, ...rest) => sources.map((source) => [`${run}.${source}`, ...rest]);

test.each([
  ...kinds("hang-2.4.1", ["events", "live", "driver"], "spark-2.4.1", [0, 3, 6, 9]),
  ...kinds("hang-2.4.1-live-executor", ["events", "live", "driver"], "spark-2.4.1", [1, 3, 6, 9, 12]),
  ...kinds("idle-2.4.6", ["events", "driver"], "spark-2.4.6", [1]),
  ...kinds("idle-4.1.2", ["events", "driver"], "spark-4.1.2", [1]),
])("the transcript of %s hangs alike on %s, and finishes on patched", async (name, model, partitions) => {
  const diagnosis = await diagnose(fixture(`${name}.gz`));
  expect(diagnosis.replay).toMatchObject({ form: "transcript", model, reproduced: true });
  expect(diagnosis.replay.variants).toContainEqual({
    variant: "patched",
    outcome: "succeeded",
    stranded: [],
  });
  await expectSameHang(diagnosis, model, partitions);
});

test.each([
  ...kinds("fetch-abort-4.1.2", ["events", "driver"], { kind: "aborted", reason: "stageAttempts" }),
  ...kinds("task-abort-2.4.1", ["events", "driver"], { kind: "aborted", reason: "taskFailures" }),
  ...["recovers-4.1.2", "speculation-2.4.1", "skipped-2.4.1", "sql-aqe-4.1.2"].flatMap((run) =>
    kinds(run, ["events", "driver"], { kind: "succeeded" }),
  ),
])("the scenario of %s ends as the job did", async (name, outcome) => {
  expect(await outcomeOn("spark-4.1.2", await diagnose(fixture(`${name}.gz`)))).toMatchObject(outcome);
});

test("any placement of tasks strands the same partitions in the transcript", async () => {
  const partitions = fc.shuffledSubarray([...Array(30).keys()], { minLength: 1, maxLength: 29 });
  const executors = fc.array(fc.constantFrom("1", "2", "3"), { minLength: 29, maxLength: 29 });
  const property = fc.asyncProperty(
    partitions,
    executors,
    fc.constantFrom("events", "driver"),
    async (order, places, source) => {
      const { log, stranded } = incident(
        30,
        order.map((partition, at) => [partition, at === 0 ? "2" : places[at]]),
      );
      const diagnosis = await log.diagnose(source);
      expect(diagnosis).toMatchObject({
        findings: [{ stranded }],
        replay: { form: "transcript", reproduced: true },
      });
      await expectSameHang(diagnosis, "spark-2.4.1", stranded);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test("a large job is only illustrated, and still written in full", async () => {
  const { log, stranded } = incident(
    21_000,
    Array.from({ length: 9000 }, (_, at) => [at ^ 1, `${1 + (at % 3)}`]),
  );
  const diagnosis = await log.diagnose("events");
  expect(diagnosis.replay).toMatchObject({ form: "miniature", reproduced: false });
  await expectSameHang(diagnosis, "spark-2.4.1", stranded);
});

test("a scenario has none of the log's names", async () => {
  const { log } = incident(6, [
    [1, "2"],
    [0, "1"],
  ]);
  for (const source of ["events", "driver"]) {
    log[source] = log[source].map((line) =>
      line.replace(/(xecutor:? |xecutor ID":"|with ID |ManagerId\()2/g, "$1secret"),
    );
    const diagnosis = await log.diagnose(source);
    expect(diagnosis.findings[0].executors).toEqual(["secret"]);
    expect(formatScenario(await diagnosis.scenario())).not.toMatch(/secret|host-/i);
  }
});

test("a log with no stage has no scenario", async () => {
  await expect((await new WrittenLog().diagnose("events")).scenario()).rejects.toThrow(/no stage/);
});
