import { baseline, patched, variants, withScheduling } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { explore, exploreExhaustively, formatScenario, parseScenario, playScenario } from "../src/index.js";
import { Plausibility } from "../src/search/shrink.js";

const reasons = ({ findings }) => findings.map(({ kind, reason }) => `${kind}: ${reason}`);

/** Why a script fails on the baseline, or why it is no script that a cluster could follow. */
function verdictOn(value) {
  const watcher = new Plausibility();
  const beforeStep = (index) => {
    watcher.draining = index === value.steps.length;
  };
  try {
    const { violation, hashOrderStep } = playScenario(parseScenario(value), baseline, {
      reads: true,
      watcher,
      beforeStep,
    });
    return {
      reason: watcher.plausible ? violation?.reason : "implausible",
      inHashOrder: hashOrderStep !== undefined,
    };
  } catch (error) {
    if (
      !/was lost at an earlier step|unknown (executor|host)|no executor is left|no submit step|dag is paused/.test(
        error.message,
      )
    )
      throw error;
    return { reason: "refused" };
  }
}

test("finds the baseline's hang, and shrinks each finding until no step can go", async () => {
  const { findings } = await explore(baseline, { runs: 100 });
  expect(findings.map(({ kind }) => kind)).toContain("hung");
  for (const { scenario, reason, hashOrderDependent } of findings) {
    const saved = JSON.parse(formatScenario(scenario));
    const verdict = { reason, inHashOrder: hashOrderDependent };
    expect(verdictOn(saved)).toEqual(verdict);
    for (const index of saved.steps.keys())
      expect(verdictOn({ ...saved, steps: saved.steps.toSpliced(index, 1) })).not.toEqual(verdict);
  }
  expect(findings[0].scenario.steps.length).toBeLessThan(10);
});

test("patched survives a short search", async () => {
  expect(await explore(patched, { runs: 10_000 })).toMatchObject({ runs: 10_000, findings: [] });
});

test("a finding names the seed and the count that meet it again", async () => {
  const { findings } = await explore(baseline, { seed: 9, runs: 100 });
  const { seed, foundAfter, kind, reason } = findings.reduce((a, b) => (a.foundAfter > b.foundAfter ? a : b));
  expect(reasons(await explore(baseline, { seed, runs: foundAfter }))).toContain(`${kind}: ${reason}`);
  expect(reasons(await explore(baseline, { seed, runs: foundAfter - 1 }))).not.toContain(
    `${kind}: ${reason}`,
  );
});

test("draws nothing that a release was not recorded with", async () => {
  const { findings } = await explore(variants["spark-2.4.1"], { runs: 100 });
  expect(findings.length).toBeGreaterThan(0);
  expect(JSON.stringify(findings)).not.toMatch(/indeterminate|speculation|mapStageOnly/);
});

test("finds wrong results in Spark 4.1.2 with no hint", async () => {
  expect(reasons(await explore(variants["spark-4.1.2"], { runs: 3000 })).join()).toContain("mixed-outputs");
});

describe("a policy that never returns is a finding", () => {
  const looping = withScheduling(patched, {
    countsAsFailure() {
      for (;;);
    },
  });

  test.each([
    ["at random", () => explore(looping, { seed: 5 }), 5],
    ["exhaustively", () => exploreExhaustively(looping), undefined],
  ])("searched %s", async (_, search, seed) => {
    const [finding] = (await search()).findings;
    expect(finding).toMatchObject({ kind: "endless", reason: "a policy never returns", seed });
    expect(finding.scenario.steps.length).toBeGreaterThan(1);
  });
});

test("a policy that throws is a finding", async () => {
  const finishedPartitions = () => ({ add() {}, has: () => JSON.parse("{") });
  const [finding] = (await explore(withScheduling(patched, { finishedPartitions }), { runs: 50 })).findings;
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
