import { faultNamed } from "@stagelab/faults";
import { patched, variants } from "@stagelab/variants";
import { expect, test } from "vitest";
import { BatchedScheduler } from "../src/harness/batched-scheduler.js";
import { findRegressions, parseScenario, playScenario, readScenario, SchedulerLoops } from "../src/index.js";
import { blame } from "../src/search/blame.js";

// Models stand in for the two builds. `pnpm test:spark` compares real ones.
const stock = variants["spark-4.3.0"];

/** Lets every schedule through, as if the builds differed at its tenth event. */
function openScreen(model) {
  let sent = 0;
  return {
    model,
    watch: () => ({ send: () => sent++ }),
    differences() {
      const found = Array(sent).fill(10);
      sent = 0;
      return found;
    },
  };
}
const compare = (subject, against, scenarios, options = { runs: 1 }) =>
  findRegressions({ subject, against }, openScreen(against), {
    scenarios: scenarios.map((each) => (typeof each === "string" ? readScenario(each) : each)),
    ...options,
  });
const kindsOf = (list) => list.map(({ kind }) => kind);

/** A model behind the interface of real Spark. `change` may alter its options and the scheduler. */
const changed = (change) => (options) =>
  change((other = options) => new BatchedScheduler(patched.scheduling, other), options);
const withSettings = (settings) =>
  changed((start, options) => start({ ...options, settings: { ...options.settings, ...settings } }));

test("a build does no worse than itself", async () => {
  const found = await compare(stock, stock, ["found-late-notice", "recreated-stage"], { runs: 100 });
  expect(found).toMatchObject({ regressions: [], price: [], scenarios: 2, runs: 100 });
});

test("a hang is shrunk, has each build's ending, and ends the default search", async () => {
  const broken = faultNamed("spark-13931").buggy(stock);
  const { regressions, runs } = await compare(broken, stock, ["spark-13931"], {});
  const [{ kind, scenario, plays }] = regressions;
  expect([kind, plays.subject.result.outcome.kind, runs]).toEqual(["hung", "hung", 0]);
  expect(plays.against.violation).toBeUndefined();
  expect(playScenario(scenario, broken).violation.kind).toBe("hung");
});

test("the search goes on from where the builds differ, and finds what no scenario shows", async () => {
  const { regressions } = await compare(faultNamed("spark-24909").buggy(stock), stock, [], {});
  expect(regressions[0]).toMatchObject({ kind: "hung", seed: 1, foundAfter: expect.any(Number) });
});

test("a known fault that has come back is a regression, though no run ends worse", async () => {
  const violation = { kind: "more-launches", reason: "it is back", explanation: "" };
  const newFaults = [{ scenario: readScenario("spark-27065-live-old-attempt"), violation }];
  expect((await compare(stock, stock, [], { newFaults })).regressions).toMatchObject([
    { reason: "it is back" },
  ]);
});

test("a cure is no regression", async () => {
  const cured = faultNamed("old-requeue").fixed(stock);
  const found = await compare(cured, stock, ["found-requeue-from-old-attempt"]);
  expect(found.regressions).toEqual([]);
  expect(found.differing).toBeGreaterThan(1);
});

const failing = (conf, failures) =>
  parseScenario({
    conf,
    stages: [{ id: 0, partitions: 1 }],
    executors: [{ id: 1, host: "a" }],
    steps: Array(failures)
      .fill([
        { op: "offer", executor: 1, cores: 1 },
        { op: "fail", tasks: "0.0:0" },
      ])
      .flat(),
  });

test("a limit that is off by one is named, in either direction", async () => {
  for (const [maxTaskFailures, kind] of [
    [5, "late-abort"],
    [3, "early-abort"],
  ]) {
    const { regressions } = await compare(withSettings({ maxTaskFailures }), patched, [failing({}, 4)]);
    expect(regressions[0].kind).toBe(kind);
  }
});

test("a fault of both builds is not blamed on a change that only steers a run into it", async () => {
  // The other build gives up at the failure, which the wrong result does not need.
  const { steps, ...setup } = readScenario("recreated-stage");
  const scenario = {
    ...setup,
    steps: [{ op: "offer", executor: "1", cores: 1 }, { op: "fail", tasks: "0.0:0" }, ...steps],
  };
  const against = (options) =>
    new BatchedScheduler(stock.scheduling, {
      ...options,
      settings: { ...options.settings, maxTaskFailures: 1 },
    });
  const { violation } = playScenario(scenario, stock);
  expect([violation.kind, playScenario(scenario, against).violation?.kind]).toEqual([
    "mixed-outputs",
    "early-abort",
  ]);
  expect(await blame({ scenario, violation }, { subject: stock, against })).toBeUndefined();
  expect(await blame({ scenario, violation }, { subject: stock, against: patched })).toBeDefined();
});

test("a rerun in a job with a random stage is a price only if the build cures a wrong result", async () => {
  const cured = faultNamed("recreated-stage").fixed(stock);
  const scenario = parseScenario({
    stages: [
      { id: 0, partitions: 2, output: "indeterminate" },
      { id: 1, partitions: 1, parents: [0] },
    ],
    jobs: [
      { id: 0, stage: 0, mapStageOnly: true },
      { id: 1, stage: 1 },
    ],
    executors: [1, 2].map((id) => ({ id, host: `h${id}` })),
    steps: [
      ...[1, 2].map((executor) => ({ op: "offer", executor, cores: 1 })),
      { op: "succeed", tasks: "0.0:0-1" },
      { op: "lose", executor: 2 },
      { op: "submit", job: 1 },
    ],
  });
  const [strict, lenient] = [
    await compare(cured, stock, [scenario]),
    await compare(cured, stock, [scenario], { runs: 1, curesWrongResult: true }),
  ];
  expect([kindsOf(strict.regressions), kindsOf(strict.price)]).toEqual([["more-launches"], []]);
  expect([kindsOf(lenient.regressions), kindsOf(lenient.price)]).toEqual([[], ["more-launches"]]);
});

test("work that the other build saves by risking a hang is a price", async () => {
  // The late notice spares a launch as long as the old attempt's copy succeeds.
  const scenario = parseScenario({
    stages: [1, 2, 1].map((partitions, id) => ({ id, partitions, parents: id ? [id - 1] : [] })),
    executors: [{ id: 1, host: "a" }],
    steps: [
      { op: "offer", executor: 1, cores: 1 },
      { op: "succeed", tasks: "0.0:0" },
      { op: "offer", executor: 1, cores: 2 },
      { op: "fetchFail", tasks: "1.0:1", mapStage: 0, mapPartition: 0, executor: 1 },
      { op: "resubmit" },
      { op: "offer", executor: 1, cores: 1 },
      { op: "succeed", tasks: "0.1:0" },
      { op: "pause", queue: "dag" },
      { op: "offer", executor: 1, cores: 2 },
      { op: "succeed", tasks: "1.0:0" },
      { op: "succeed", tasks: "1.1:1" },
      { op: "pause", queue: "results" },
      { op: "resume", queue: "dag" },
    ],
  });
  const found = await compare(faultNamed("late-notice").fixed(stock), stock, [scenario]);
  expect([kindsOf(found.regressions), kindsOf(found.price)]).toEqual([[], ["more-attempts"]]);
});

test("work that the other build saves by luck is a price", async () => {
  // The needless requeue at step 5 keeps the attempt alive until the loss at step 7.
  const scenario = parseScenario({
    stages: [
      { id: 0, partitions: 2 },
      { id: 1, partitions: 1, parents: [0] },
    ],
    executors: [1, 2, 3].map((id) => ({ id, host: `h${id}` })),
    steps: [
      { op: "offer", executor: 2, cores: 1 },
      { op: "fail", tasks: "0.0:0" },
      { op: "offer", executor: 1, cores: 2 },
      { op: "succeed", tasks: "0.0:0" },
      { op: "lose", executor: 2 },
      { op: "succeed", tasks: "0.0:1" },
      { op: "lose", executor: 1 },
    ],
  });
  const found = await compare(faultNamed("failed-copy").fixed(stock), stock, [scenario]);
  expect([kindsOf(found.regressions), kindsOf(found.price)]).toEqual([[], ["more-attempts"]]);
});

test("a build that never speculates is not excused for running no risk", async () => {
  const { regressions } = await compare(withSettings({ speculation: false }), stock, [
    "spark-13931",
    "spark-22074",
  ]);
  expect(kindsOf(regressions)).toContain("later-launch");
});

test.each([
  ["worse-locality", 0],
  ["later-launch", 60_000],
])("another locality wait gives %s", async (kind, localityWaitMs) => {
  const scenario = parseScenario({
    conf: { "spark.locality.wait": "3s" },
    stages: [{ id: 0, partitions: 1, prefs: { 0: [{ host: "a" }] } }],
    executors: [
      { id: 1, host: "a" },
      { id: 2, host: "b" },
    ],
    steps: [
      { op: "offer", executor: 2, cores: 1 },
      { op: "advance", ms: 10_000 },
      { op: "offer", executor: 2, cores: 1 },
    ],
  });
  const { regressions } = await compare(withSettings({ localityWaitMs }), patched, [scenario]);
  expect(kindsOf(regressions)).toContain(kind);
});

test("a listener event that is lost is a regression, and one that is added is not", async () => {
  const telling = (count) =>
    changed((start) => Object.assign(start(), { told: new Map([["SparkListenerJobEnd", count]]) }));
  const between = async (mine, theirs) =>
    kindsOf(
      (
        await findRegressions({ subject: telling(mine), against: telling(theirs) }, openScreen(patched), {
          scenarios: [],
          runs: 1,
        })
      ).regressions,
    );
  expect([await between(0, 1), await between(2, 1)]).toEqual([["lost-events"], []]);
});

test("a scheduler that never returns is a regression, with the scenario that it was given", async () => {
  const looping = () => {
    throw new SchedulerLoops("no answer");
  };
  const { regressions } = await compare(looping, patched, ["clean-diamond"]);
  expect(regressions).toMatchObject([
    { kind: "endless", shrunk: false, scenario: { steps: readScenario("clean-diamond").steps } },
  ]);
});
