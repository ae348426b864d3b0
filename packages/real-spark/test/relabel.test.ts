import { parseScenario, playScenario } from "@stagelab/simulator";
import { expect, test } from "vitest";
import { Bridge } from "../src/bridge.js";

test("Spark is given no host or executor name of the user's", () => {
  const scenario = parseScenario({
    stages: [{ id: 0, partitions: 1, prefs: { 0: [{ host: "a.example", executor: "driver" }] } }],
    executors: [{ id: "driver", host: "a.example" }],
    racks: { "b.example": "rack" },
    steps: [
      { op: "add", executor: "spare", host: "b.example" },
      { op: "add", executor: "1", host: "127.0.0.11" },
      { op: "lose", executor: "driver" },
      { op: "removeWorker", host: "a.example" },
    ],
  });
  const requests = [];
  const link = { ask: (request) => requests.push(request) && { epoch: 0, timers: 0 }, mode: {} };
  playScenario(scenario, (options, setup) => new Bridge(options, setup, link));
  const text = JSON.stringify(requests);
  expect(text).not.toMatch(/example|driver|spare/);
  expect(new Set(text.match(/127[.\d]+/g))).toEqual(new Set(["127.0.0.11", "127.0.0.12", "127.0.0.13"]));
  expect(new Set(text.match(/"executor":"\d+"/g)).size).toBe(3);
});
