import { RELEASES } from "@stagelab/faults";
import { builtInScenarios, playScenario, readScenario, refusedFeatures } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { compare } from "../src/compare.js";
import { readRecordings } from "../src/store.js";

describe.each(RELEASES)("the model of Spark %s", (release) => {
  const { builtIn, random, cases } = readRecordings(release);
  const expectAgreement = ({ scenario, result }) => {
    const played = playScenario(scenario, variants[`spark-${release}`]);
    expect(result.spark).toBe(release);
    expect(compare(result, played), scenario.name).toEqual({ kind: "agrees", details: [] });
  };

  // A fault's scenario may be recorded on a release whose model does not have its features.
  const modelled = [...builtIn, ...cases].filter(
    ({ scenario }) => refusedFeatures(scenario, variants[`spark-${release}`]).length === 0,
  );
  test.each(modelled)("agrees in every field on $scenario.name", expectAgreement);

  test("agrees in every field on the 150 random traces", () => {
    expect(random).toHaveLength(150);
    random.forEach(expectAgreement);
  });

  test("has a recording of every built-in scenario", () => {
    const recorded = builtIn.map(({ scenario }) => scenario.name);
    // A schedule that the search found for one release can meet hash-table order on another.
    const needed = builtInScenarios().filter(
      (name) =>
        !name.startsWith("found-") &&
        refusedFeatures(readScenario(name), variants[`spark-${release}`]).length === 0,
    );
    expect(recorded).toEqual(expect.arrayContaining(needed));
  });

  test.each(RELEASES.filter((other) => other !== release))("is told apart from that of %s", (other) => {
    const kinds = builtIn
      .filter(({ scenario }) => refusedFeatures(scenario, variants[`spark-${other}`]).length === 0)
      .map(
        ({ scenario, result }) => compare(result, playScenario(scenario, variants[`spark-${other}`])).kind,
      );
    expect(kinds).toContain("differs");
  });
});

describe.each(["3.5.5", "4.1.2", "4.3.0"])("on the wide traces of Spark %s", (release) => {
  const wide = [...readRecordings(release).wide, ...readRecordings(release).barrier];
  const compared = wide.map(({ scenario, result }) => ({
    name: scenario.name,
    ...compare(result, playScenario(scenario, variants[`spark-${release}`])),
  }));

  test("the model agrees, unless hash order decided", () => {
    expect(compared.filter(({ kind }) => kind === "differs")).toEqual([]);
    expect(compared.filter(({ kind }) => kind === "agrees").length).toBeGreaterThanOrEqual(340);
  });

  // docs/fidelity.md describes this one difference.
  test("no detail differs but a kill that Spark alone sends", () => {
    const details = compared.flatMap(({ name, details }) => details.map((detail) => ({ name, ...detail })));
    expect(details.filter(({ field, model }) => field !== "killed" || model !== undefined)).toEqual([]);
  });

  test.each([
    '"speculative"',
    '"advance"',
    '"die"',
    '"op":"killed"',
    '"mapStageOnly"',
    '"mixed"',
    '"reason":"indeterminate"',
    '"executors":{',
    '"op":"migrate"',
    '"reason":"decommissioned"',
  ])("some have %s", (word) => expect(JSON.stringify(wide).includes(word)).toBe(true));
});
