import { builtInScenarios, parseScenario, playScenario, readScenario } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import { expect, test } from "vitest";
import { relabel } from "../src/relabel.js";

test("Spark is given no host or executor name of the user's", () => {
  const scenario = parseScenario(
    {
      stages: [{ id: 0, partitions: 1, prefs: { 0: [{ host: "a.example", executor: "driver" }] } }],
      executors: [{ id: "driver", host: "a.example" }],
      racks: { "b.example": "rack" },
      steps: [
        { op: "add", executor: "spare", host: "b.example" },
        { op: "lose", executor: "driver" },
        { op: "removeWorker", host: "a.example" },
      ],
    },
    "mine",
  );
  const text = JSON.stringify(relabel(scenario));
  expect(text).not.toMatch(/example|driver|spare/);
  expect(new Set(text.match(/127[.\d]+/g))).toEqual(new Set(["127.0.0.11", "127.0.0.12"]));
});

test("a relabelled script plays the same", () => {
  const resultOf = (scenario) => playScenario(scenario, variants["spark-4.1.2"]).result;
  for (const scenario of builtInScenarios().map((name) => readScenario(name))) {
    expect(resultOf(relabel(scenario)), scenario.name).toEqual(resultOf(scenario));
  }
});
