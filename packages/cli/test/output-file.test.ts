import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const { cwd, shell, stagelab } = inEmptyFolder();
const read = (file) => readFileSync(join(cwd, file), "utf8");
const scenario = '{"stages":[{"id":0,"partitions":1}],"executors":[{"id":"1","host":"h"}]}';
for (const file of ["a.json", "b.json"]) writeFileSync(join(cwd, file), scenario);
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
  ["run a.json --html kept.html", "kept.html"],
  [`diagnose ${LOG} --scenario a.json`, "a.json"],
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

test("an empty file, or one that stagelab wrote, is replaced", async () => {
  writeFileSync(join(cwd, "page"), "");
  for (const name of ["a", "b"]) {
    await stagelab(`run ${name}.json --html page`);
    expect(read("page")).toContain(`<h2>${name}</h2>`);
  }
  await stagelab(`diagnose ${LOG} --scenario old.json`);
  writeFileSync(join(cwd, "old.json"), JSON.stringify({ ...JSON.parse(read("old.json")), steps: [] }));
  await stagelab(`diagnose ${LOG} --scenario old.json`);
  expect(JSON.parse(read("old.json")).steps.length).toBeGreaterThan(0);
});

test("a page of release 0.2.0 is replaced through a link, and keeps its mode", async () => {
  const older = readFileSync(join(import.meta.dirname, "fixtures/page-0.2.0.html"));
  writeFileSync(join(cwd, "older.html"), older, { mode: 0o600 });
  symlinkSync("older.html", join(cwd, "link.html"));
  await stagelab("run b.json --html link.html");
  expect(read("older.html")).toContain("<h2>b</h2>");
  expect(lstatSync(join(cwd, "link.html")).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, "older.html")).mode & 0o777).toBe(0o600);
});

test("a write that fails halfway leaves the earlier page whole, and no other file", async () => {
  await stagelab("run a.json --html earlier.html");
  const [page, files] = [read("earlier.html"), readdirSync(cwd)];
  const { status, stderr } = shell("trap '' XFSZ; ulimit -f 8; stagelab run b.json --html earlier.html");
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot be written to earlier.html")]);
  expect([read("earlier.html"), readdirSync(cwd)]).toEqual([page, files]);
});

test("two flags that name one file are refused before any work", async () => {
  const { status, stdout, stderr } = await stagelab(`diagnose ${LOG} --html both --scenario ./both`);
  expect([status, stdout, existsSync(join(cwd, "both"))]).toEqual([2, "", false]);
  expect(stderr).toContain("--html names the same file");
});

test.runIf(existsSync("/dev/full")).each([
  ["stagelab run /dev/zero", "over the limit of 64 MiB"],
  ["yes '' | stagelab run /dev/stdin", "over the limit of 64 MiB"],
  ["stagelab bench --compare /dev/zero", "over the limit of 16 MiB"],
  ["stagelab diagnose /dev/zero", "over the limit of 2 GiB"],
  ["stagelab list >/dev/full", "the output cannot be written (ENOSPC"],
])("%s ends with one message", (line, message) => {
  const { status, stderr } = shell(line);
  expect([status, stderr.split("\n")]).toEqual([2, [expect.stringContaining(message), ""]]);
});
