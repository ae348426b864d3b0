import { RELEASES } from "@stagelab/faults";
import { playScenario, readScenario, tasksOf } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import { describe, expect, test } from "vitest";
import { readRecordings } from "../src/store.js";

const recorded = Object.fromEntries(RELEASES.map((release) => [release, readRecordings(release)]));
const isStuck = ({ kind }) => kind === "hung" || kind === "crashed";
const outcomeOf = (scenario, variant) => playScenario(scenario, variants[variant]).result.outcome;
const names = (recordings) => recordings.map(({ scenario }) => scenario.name);
const count = (lists, attempt) =>
  lists.filter((list) => list.startsWith(`${attempt}:`)).flatMap((list) => [...tasksOf(list)]).length;

describe.each(RELEASES)("patched, on the scripts recorded on Spark %s", (release) => {
  const { builtIn, random, wide, barrier, cases } = recorded[release];

  test("never hangs, crashes or breaks another invariant", () => {
    for (const { scenario } of [...builtIn, ...random, ...wide, ...barrier, ...cases]) {
      const { result, violation } = playScenario(scenario, variants.patched);
      expect(isStuck(result.outcome), scenario.name).toBe(false);
      expect(violation, scenario.name).toBeUndefined();
    }
  });

  test("succeeds wherever that release did", () => {
    const finished = [...builtIn, ...random].filter(
      ({ result }) => result.outcome.kind === "succeeded" && !result.mixed,
    );
    expect(finished.length).toBeGreaterThan(150);
    expect(
      names(finished.filter(({ scenario }) => outcomeOf(scenario, "patched").kind !== "succeeded")),
    ).toEqual([]);
  });
});

describe("the hangs and crashes of Spark 2.4.1", () => {
  const { builtIn, random } = recorded["2.4.1"];
  // What the search finds can have other causes, or several at once. Barrier stages have their own fixes.
  const stuck = [...builtIn, ...random].filter(
    ({ scenario, result }) => isStuck(result.outcome) && !/^(found|barrier)-/.test(scenario.name),
  );
  const curedBy = (variant) =>
    names(stuck.filter(({ scenario }) => outcomeOf(scenario, variant).kind === "succeeded"));
  const miscounts = ["spark-30325", "spark-30325-failed-copy"];

  test("are the baseline's too", () => {
    expect(stuck.length).toBeGreaterThan(40);
    for (const { scenario, result } of stuck) {
      expect(outcomeOf(scenario, "baseline"), scenario.name).toEqual(result.outcome);
    }
  });

  test("fix-finished-partitions alone cures all but the two miscounts", () => {
    expect(curedBy("fix-finished-partitions")).toEqual(
      names(stuck).filter((name) => !miscounts.includes(name)),
    );
  });

  test("fix-task-copies alone cures the two miscounts and no other", () => {
    expect(curedBy("fix-task-copies")).toEqual(miscounts);
  });

  test.each(["fix-pending-tasks", "fix-pipe", "fix-stage-attempts"])("%s cures none", (variant) => {
    expect(curedBy(variant)).toEqual([]);
  });
});

test("of the single fixes, only fix-stage-attempts carries a stage through seven fetch failures", () => {
  const scenario = readScenario("stage-retry-7-of-8");
  const fixes = Object.keys(variants).filter((name) => name.startsWith("fix-"));
  expect(outcomeOf(scenario, "baseline")).toMatchObject({ reason: "stageAttempts", limit: 4 });
  expect(fixes.filter((fix) => outcomeOf(scenario, fix).kind === "succeeded")).toEqual([
    "fix-stage-attempts",
  ]);
});

describe("incident-1000", () => {
  const { scenario, result: real } = recorded["2.4.1"].builtIn.find(
    ({ result }) => result.name === "incident-1000",
  );
  const retry = ({ steps, drain }) => {
    const all = (field) => [...steps, drain].flatMap((record) => record[field] ?? []);
    return { tasks: count(all("submitted"), "1.1"), launched: count(all("launched"), "1.1") };
  };

  test.each([
    ["real Spark 2.4.1", real],
    ["the baseline", playScenario(scenario, variants.baseline).result],
  ])("on %s launches 577 of 685 tasks, strands 108 and says 685/685", (_, result) => {
    expect(retry(result)).toEqual({ tasks: 685, launched: 577 });
    expect(result.outcome).toMatchObject({ kind: "hung", progress: ["1.1:685/685"] });
    expect(count(result.outcome.stranded, "1.1")).toBe(108);
  });

  test.each(["fix-finished-partitions", "patched"])("on %s launches all 685 and ends", (variant) => {
    const { result } = playScenario(scenario, variants[variant]);
    expect(retry(result)).toEqual({ tasks: 685, launched: 685 });
    expect(result.outcome).toEqual({ kind: "succeeded" });
  });
});
