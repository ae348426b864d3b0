import { faults } from "@stagelab/faults";
import { patched, variants, withScheduling } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { doesWorse, explore, playScenario, readScenario } from "../src/index.js";
import { firstFindings } from "./first-findings.js";

const KINDS = {
  hang: /hung|partial-barrier/,
  crash: "crashed",
  "wrong-result": "mixed-outputs",
  abort: /abort/,
  endless: /endless|more-attempts/,
  leak: "retained",
  "wasted-work": /more-|tasks-left-running/,
};
/** These take the search more than a second. `pnpm search:faults` runs them too. */
const SLOW_TO_FIND = ["ignored-abort", "old-requeue", "resubmit-crash", "spark-25211"];

describe.each(faults.filter(({ symptom }) => symptom in KINDS))("$id", ({ id, symptom, scenarios }) => {
  const [buggy, fixed] = [variants[`${id}-buggy`], variants[`${id}-fixed`]];

  test("shows its symptom in a scenario of its own, and its fix cures that", () => {
    const kinds = scenarios.map((name) => doesWorse(readScenario(name), buggy, fixed)?.kind);
    expect(kinds.join()).toMatch(KINDS[symptom]);
  });

  test("is cured in patched", () => {
    for (const name of scenarios)
      expect(playScenario(readScenario(name), patched).violation, name).toBeUndefined();
  });

  test.skipIf(SLOW_TO_FIND.includes(id))("is found by the search", async () => {
    const [{ scenario, kind }] = (await firstFindings(buggy, { against: fixed })).findings;
    expect(doesWorse(scenario, buggy, fixed)?.kind).toBe(kind);
  });
});

describe("a comparison finds nothing", () => {
  const oldestFirst = () => {
    const tasks = [];
    return {
      add: (task) => void tasks.push(task),
      take(canLaunch) {
        while (tasks.length > 0 && !canLaunch(tasks[0])) tasks.shift();
        return tasks.shift();
      },
    };
  };

  test.each(["baseline", "spark-4.1.2", "patched"])(
    "between %s and itself, whatever its order of launch",
    async (name) => {
      // The baseline loses the launches of a round that fails, so with a barrier stage their order matters.
      const variant =
        name === "baseline" ? { ...variants.baseline, unrecorded: ["barrier"] } : variants[name];
      const reordered = withScheduling(variant, { pendingList: oldestFirst });
      for (const [subject, against] of [
        [variant, variant],
        [variant, reordered],
        [reordered, variant],
      ])
        expect((await explore(subject, { against, runs: 500 })).findings).toEqual([]);
    },
  );
});
