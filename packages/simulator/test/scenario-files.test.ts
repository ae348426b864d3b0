import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { patched } from "@stagelab/variants";
import { afterAll, expect, test } from "vitest";
import {
  builtInScenarios,
  formatScenario,
  parseScenario,
  playScenario,
  readScenario,
  scenarioJsonSchema,
} from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "stagelab scenarios "));
afterAll(() => rmSync(folder, { recursive: true }));

function read(text) {
  const path = join(folder, "mine.json");
  writeFileSync(path, text);
  return readScenario(path);
}

const SMALL = {
  stages: [
    { id: 0, partitions: 2 },
    { id: 1, partitions: 1, parents: [0] },
  ],
  executors: [{ id: "1", host: "h" }],
};
const offer = { op: "offer", executor: "1", cores: 1 };
const second = (step) => ({ steps: [offer, step] });

test.each([
  [second({ ...offer, executor: "9" }), 'step 2 (offer): unknown executor "9" (known: 1)'],
  [
    second({ op: "succeed", tasks: "0.0:2" }),
    "step 2 (succeed): partition 2 is out of range: stage 0 has partitions 0-1",
  ],
  [second({ op: "succeed", tasks: "0.0:0-99999999999" }), "partition 99999999999 is out of range"],
  [second({ op: "succeed", tasks: "0.0:1-0" }), "the range 1-0 runs backwards"],
  [
    second({ op: "succeed", tasks: "first" }),
    'step 2: tasks must be a task list such as "1.0:0-3,7", not "first"',
  ],
  [second({ op: "Offer" }), 'step 2: op "Offer" is unknown. These are: offer, succeed,'],
  [second({ executor: "1" }), "step 2: op is missing"],
  [second({ op: "offer", executor: "1", core: 1 }), 'step 2: unknown field "core"'],
  [second({ op: "fetchFail", tasks: "0.0:0", mapStage: 1 }), "mapStage 1 is not a parent of stage 0"],
  [{ steps: [{ op: "lose", executor: "1" }, offer] }, 'executor "1" was lost at an earlier step'],
  [second({ op: "offer", executor: "1" }), "step 2: cores is missing"],
  [second({ ...offer, executors: { 1: 1 } }), "give either executors, or executor and cores"],
  [second({ op: "offer", executors: { 1: 1, 9: 1 } }), 'step 2 (offer): unknown executor "9"'],
  [second({ op: "migrate", executor: "1", to: "1" }), 'executor "1" needs a decommission step first'],
  [
    { steps: [{ op: "decommission", executor: "1" }, offer] },
    'executor "1" was decommissioned at an earlier step',
  ],
  [{ conf: { maxFailures: 2 } }, 'conf: "maxFailures" is not a Spark setting'],
  [{ conf: { "spark.locality.wait": "soon" } }, 'spark.locality.wait must be a time such as "3s"'],
  [{ conf: { "spark.speculation.quantile": 75 } }, "spark.speculation.quantile must be a number from 0 to 1"],
  [second({ op: "killed", tasks: "0.0:0", on: "7" }), 'step 2 (killed): unknown executor "7"'],
  [
    { stages: [{ id: 0, partitions: 1, output: "random" }] },
    'output must be "indeterminate" or "undeclared"',
  ],
  [
    {
      jobs: [
        { id: 0, stage: 1, mapStageOnly: true },
        { id: 1, stage: 1 },
      ],
    },
    "job 0: stage 1 is another job's result stage",
  ],
  [{ conf: { "spark.task.maxFailures": 0 } }, "spark.task.maxFailures must be a whole number of 1 or more"],
  [
    { stages: [{ id: 0, partitions: -1 }] },
    "stage 0: partitions must be a whole number of 1 or more, not -1",
  ],
  [{ stages: [{ id: 0, partitions: 1, parents: [0] }] }, "stage 0: parent 0 is not an earlier stage"],
  [{ stages: [{ id: 0, partitions: 1e10 }] }, "it has 10,000,000,000 partitions; the limit is 2,000,000"],
])("a mistake is named with its file and place: %j", (change, message) => {
  const parse = () => parseScenario({ ...SMALL, ...change }, "mine.json");
  expect(parse).toThrow(/^mine\.json: /);
  expect(parse).toThrow(message);
});

test("settings may be strings, numbers or booleans", () => {
  const conf = (limit, flag) =>
    parseScenario({
      ...SMALL,
      conf: { "spark.task.maxFailures": limit, "spark.shuffle.service.enabled": flag },
    }).conf;
  expect(conf(8, true)).toEqual(conf("8", "True"));
  expect(Object.values(conf(8, true))).toEqual(["8", "true"]);
});

test("a BOM, CRLF, comments and a trailing comma change nothing", () => {
  const clean = JSON.stringify(SMALL, null, 2);
  const typed = `\uFEFF// mine\n\n${clean.replace(/\n}$/, ",\n}")}\n\n`.replaceAll("\n", "\r\n");
  expect(read(typed)).toEqual(read(clean));
  expect(read(clean).name).toBe("mine");
});

test("broken JSON is placed by line and column", () => {
  expect(() => read('{\n  "stages": [,\n')).toThrow("mine.json: line 2, column 14: not valid JSON");
  expect(() => read("")).toThrow("the file is empty");
  expect(() => readScenario(folder)).toThrow("it is a folder");
});

test("each built-in scenario comes back the same when it is saved", () => {
  expect(builtInScenarios().length).toBeGreaterThan(80);
  for (const name of builtInScenarios()) {
    expect(readScenario(name).name).toBe(name);
    expect(read(formatScenario(readScenario(name)))).toEqual(readScenario(name));
  }
});

test("the published JSON Schema is the one that files are checked against", () => {
  const published = readFileSync(new URL("../scenario.schema.json", import.meta.url), "utf8");
  expect(JSON.parse(published)).toEqual(scenarioJsonSchema());
});

test("a variant refuses a setting that it does not model", () => {
  const scenario = parseScenario({
    ...readScenario("clean-diamond"),
    conf: { "spark.scheduler.mode": "FAIR" },
  });
  expect(() => playScenario(scenario, patched)).toThrow(
    'conf: the setting "spark.scheduler.mode" is not modelled',
  );
});
