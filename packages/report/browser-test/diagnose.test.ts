import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openCommand, tooltipAt } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "stagelab-diagnose-page-"));
afterAll(() => rmSync(folder, { recursive: true }));

const fixture = (name) => join(import.meta.dirname, `../../spark-logs/test/fixtures/${name}.gz`);

/** Each line is the second at which the driver logged it, and its message. */
function openLog(name, lines) {
  const text = lines.map(([second, message]) => `27/01/01 07:00:${second} INFO Scheduler: ${message}\n`);
  writeFileSync(join(folder, name), text.join(""));
  return openCommand(name, ["diagnose", join(folder, name)]);
}

const jobOfOneTask = (id, second) => [
  [second, `Got job ${id} (count at A.scala:1) with 1 output partitions`],
  [second, `Final stage: ResultStage ${id} (count at A.scala:1)`],
  [second, `Adding task set ${id}.0 with 1 tasks`],
  [second, `Starting task 0.0 in stage ${id}.0 (TID ${id}) (a, executor 1, partition 0, ANY, 1 bytes)`],
  [second, `Finished task 0.0 in stage ${id}.0 (TID ${id}) in 141 ms on a (executor 1) (1/1)`],
  [second, `ResultStage ${id} (count at A.scala:1) finished in 0.2 s`],
];
const endOf = (page) => page.locator(".end .marker").first().innerText();

test("a driver log's task has its logged duration, on a clock with no zone", async () => {
  const page = await openLog("diagnose-duration", jobOfOneTask(0, 10));
  expect(await tooltipAt(page, 0.5, 0.5)).toContain("141 ms");
  const axis = await page.locator(".axis").first().innerText();
  expect(axis).toContain("07:00:10");
  expect(axis).not.toContain("UTC");
});

test("of two jobs, the page says which is drawn", async () => {
  const page = await openLog("diagnose-two-jobs", [...jobOfOneTask(0, 10), ...jobOfOneTask(1, 20)]);
  expect(await page.locator("main").innerText()).toMatch(/while job 1 was active.* The log has 2 jobs/);
});

test("a cancelled job's end is marked", async () => {
  const page = await openCommand("diagnose-cancelled", ["diagnose", fixture("hang-2.4.1.driver")]);
  expect(await endOf(page)).toContain("the job was cancelled");
});

test("a log that is cut short is drawn no further than its last line", async () => {
  const page = await openCommand("diagnose-cut", ["diagnose", fixture("hang-2.4.1.live")]);
  expect(await endOf(page)).toContain("the log ends");
  const end = await page.locator(".moment.end").boundingBox();
  const ticks = await Promise.all((await page.locator(".axis div").all()).map((tick) => tick.boundingBox()));
  expect(Math.max(...ticks.map(({ x }) => x))).toBeLessThanOrEqual(end.x + 2);
});
