import { variants } from "@stagelab/variants";
import { expect, test } from "vitest";
import { builtInScenarios, playScenario, readScenario } from "../src/index.js";
import { relabelled } from "../src/scenario/relabel.js";

test("a relabelled script plays the same", () => {
  const resultOf = (scenario) => playScenario(scenario, variants["spark-4.1.2"]).result;
  for (const scenario of builtInScenarios().map((name) => readScenario(name))) {
    expect(resultOf(relabelled(scenario)), scenario.name).toEqual(resultOf(scenario));
  }
});
