import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, stagelab } = inEmptyFolder();
const read = (file) => readFileSync(join(cwd, file), "utf8");
const scenario = '{"stages":[{"id":0,"partitions":1}],"executors":[{"id":"1","host":"h"}]}';
for (const file of ["a.json", "b.json", "old.json"]) writeFileSync(join(cwd, file), scenario);
writeFileSync(join(cwd, "settings.json"), '{"steps":3}');
writeFileSync(join(cwd, "kept.html"), "<!doctype html><p>kept");
const LOG = "eventlog_v2_app/events_1_app.gz";
mkdirSync(join(cwd, "eventlog_v2_app"));
copyFileSync(
  join(import.meta.dirname, "../../spark-logs/test/fixtures/hang-2.4.1.events.gz"),
  join(cwd, LOG),
);

test.each([
  ["run a.json --html a.json", "a.json"],
  ["run --html a.json b.json", "a.json"],
  ["bench --quick --html a.json", "a.json"],
  [`diagnose eventlog_v2_app --html ${LOG}`, LOG],
  [`diagnose - --scenario ${LOG}`, LOG],
  [`diagnose ${LOG} --scenario settings.json`, "settings.json"],
  [`diagnose ${LOG} --scenario kept.html`, "kept.html"],
])("%s is refused before any work", async (words, file) => {
  const before = read(file);
  const { status, stdout, stderr } = await stagelab(words);
  expect([status, stdout, read(file)]).toEqual([2, "", before]);
  expect(stderr).toContain("that would replace a file that is not");
});

test("an empty file, or one of the same kind, is replaced", async () => {
  writeFileSync(join(cwd, "page"), "");
  for (const name of ["a", "b"]) {
    await stagelab(`run ${name}.json --html page`);
    expect(read("page")).toContain(`<h2>${name}</h2>`);
  }
  await stagelab(`diagnose ${LOG} --scenario old.json`);
  expect(JSON.parse(read("old.json")).steps.length).toBeGreaterThan(0);
});

test("of two flags that name one file, the second does not replace the first", async () => {
  expect((await stagelab(`diagnose ${LOG} --html both --scenario both`)).status).toBe(2);
  expect(read("both")).toMatch(/^<!doctype html>/);
});
