import { baseline, patched, variants, withScheduling } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import {
  explore,
  exploreExhaustively,
  formatScenario,
  parseScenario,
  playScenario,
  readScenario,
} from "../src/index.js";

const reasons = ({ findings }) => findings.map(({ kind, reason }) => `${kind}: ${reason}`);
const reasonOf = (scenario, variant) => playScenario(scenario, variant).violation?.reason;

test("finds the baseline's hang, and shrinks each finding until no step can go", async () => {
  const { findings } = await explore(baseline, { runs: 500 });
  expect(findings[0].kind).toBe("hung");
  for (const { scenario, reason, hashOrderDependent } of findings) {
    const saved = parseScenario(JSON.parse(formatScenario(scenario)));
    expect(saved.steps.length).toBeLessThanOrEqual(15);
    expect(reasonOf(saved, baseline)).toBe(reason);
    expect(playScenario(saved, baseline).hashOrderStep !== undefined).toBe(hashOrderDependent);
    for (const index of saved.steps.keys()) {
      const shorter = () =>
        reasonOf(parseScenario({ ...saved, steps: saved.steps.toSpliced(index, 1) }), baseline);
      let outcome = "invalid";
      try {
        outcome = shorter();
      } catch {}
      expect(outcome).not.toBe(reason);
    }
  }
});

test("patched survives a short search", async () => {
  expect(await explore(patched, { runs: 30_000 })).toMatchObject({ runs: 30_000, findings: [] });
});

test("disjoint seed ranges add up to one search", async () => {
  const failing = async (seed, runs) =>
    (await explore(baseline, { seed, runs })).findings.reduce((sum, { count }) => sum + count, 0);
  expect((await failing(1, 40)) + (await failing(41, 60))).toBe(await failing(1, 100));
});

describe("taking a fix out of patched is caught", () => {
  test.each([
    ["finishedPartitions", /^hung: pre-marked/],
    ["taskCopies", /^hung: miscounted copies/],
    ["preMarking", /^crashed: NullPointerException/],
    ["stageAttempts", /^early-abort/],
  ])("%s, by the search", async (seam, reason) => {
    const found = await explore(withScheduling(patched, { [seam]: baseline.scheduling[seam] }));
    expect(reasons(found)[0]).toMatch(reason);
  });

  test.each([
    ["recoversFromIgnoredAbort", "found-ignored-abort-behind-zombie", "dead task set"],
    ["ignoresRequeueOfOldAttempt", "found-requeue-after-two-losses", "requeued by old attempt"],
  ])("%s, by %s", (seam, name, reason) => {
    expect(reasonOf(readScenario(name), withScheduling(patched, { [seam]: false }))).toBe(reason);
    expect(reasonOf(readScenario(name), patched)).toBeUndefined();
  });
});

// A change to how schedules are drawn moves these. A search of a million seeds names new ones in each `about`.
test.each([
  [308_997, "miscounted copies", false],
  [836_021, "dead task set", false],
  [651_260, "marked by late notice", true],
  [17_030, "requeued by old attempt", true],
])("seed %i hangs spark-4.1.2: %s", async (seed, reason, pauses) => {
  const [finding] = (await explore(variants["spark-4.1.2"], { seed, runs: 1 })).findings;
  expect(finding).toMatchObject({ kind: "hung", reason, hashOrderDependent: false });
  expect(finding.scenario.steps.some(({ op }) => op === "pause")).toBe(pauses);
});

test("a policy that throws is a finding", async () => {
  const finishedPartitions = () => ({ add() {}, has: () => JSON.parse("{") });
  const [finding] = (await explore(withScheduling(patched, { finishedPartitions }))).findings;
  expect(finding).toMatchObject({ kind: "crashed", explanation: expect.stringContaining("SyntaxError") });
});

describe("the exhaustive search", () => {
  test("finds nothing in patched", async () => {
    const { findings, complete, states } = await exploreExhaustively(patched);
    expect([findings, complete]).toEqual([[], true]);
    expect(states).toBeGreaterThan(3000);
  });

  test("needs one fault to hang a record that lives in a closure", async () => {
    const finishedPartitions = () => {
      const finished = new Set();
      return { add: (partition) => finished.add(partition), has: (partition) => finished.has(partition) };
    };
    const stale = withScheduling(patched, { finishedPartitions });
    expect(reasons(await exploreExhaustively(stale, { faults: 0 }))).toEqual([]);
    expect(reasons(await exploreExhaustively(stale)).sort()).toEqual([
      "hung: pre-marked, output discarded as possibly bogus",
      "hung: pre-marked, output dropped by a fetch failure",
      "hung: pre-marked, output lost with its executor",
    ]);
  });

  test("says when it was stopped", async () => {
    const stop = new AbortController();
    const { complete } = await exploreExhaustively(patched, {
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    expect(complete).toBe(false);
  });
});
