import { expect, test } from "vitest";
import { open, openCommand, PHONE, tooltipAt } from "./browser.js";
import { pageOf, rounds, timelinesPage } from "./pages.js";

const boxesOf = async (locator) => Promise.all((await locator.all()).map((each) => each.boundingBox()));

test("a task that an abort kills is drawn as killed, and the end is marked", async () => {
  const page = await openCommand("run-abort", ["run", "task-retry-abort"]);
  expect(await tooltipAt(page, 0.5, 0.1)).toMatch(/^Partition 0 .*After 8 steps: killed$/s);
  expect(await page.locator("main").innerText()).not.toContain("still running");
  expect(await page.locator(".end .marker").first().innerText()).toContain("job 0 aborted");
});

test("the step where the variants part is marked in each timeline and in the table", async () => {
  const page = await openCommand("run-incident", ["run", "incident-1000"]);
  expect(await page.locator("tr.marked th").allInnerTexts()).toEqual(["14"]);
  const lines = await boxesOf(page.locator(".moment.parting"));
  const tick = await page.locator(".axis div", { hasText: /^14$/ }).first().boundingBox();
  expect(lines.map(({ x }) => Math.abs(x - tick.x) < 2)).toEqual([true, true]);
});

test("on a phone the hang is on the first screen, and the variants keep their columns", async () => {
  const page = await openCommand("run-phone", ["run", "incident-1000"], PHONE);
  for (const { x, y, width, height } of await boxesOf(page.locator(".hang strong, .hang-note"))) {
    expect([x + width <= 390, y + height <= 844]).toEqual([true, true]);
  }
  expect(await page.locator(".hang-note").innerText()).toContain("108 partitions");
  const [baseline, patched] = await boxesOf(page.locator("tr.marked td[data-column]"));
  expect(patched.y).toBe(baseline.y);
  expect(patched.x).toBeGreaterThanOrEqual(baseline.x + baseline.width - 1);
  expect(patched.x + patched.width).toBeLessThanOrEqual(390);
});

test("on a phone every cell of a wide table is in view, under the name of its column", async () => {
  const columns = ["Workload", "Variant", "Tasks", "Median", "Spread", "Samples", "Against baseline"];
  const row = [
    "submit-local",
    "fix-finished-partitions",
    "200,000",
    "1.21 ms",
    "±2.0%",
    "25",
    { text: "11,500x faster", tone: "good" },
  ];
  const page = await open(
    "wide-table",
    pageOf({ kind: "table", columns, labels: 2, align: "right", rows: [row, row] }),
    PHONE,
  );
  for (const { x, width } of await boxesOf(page.locator("td"))) expect(x + width).toBeLessThanOrEqual(390);
  const heading = (cell) => getComputedStyle(cell, "::before").content;
  expect(await page.locator("td").last().evaluate(heading)).toBe('"Against baseline"');
  await page.setViewportSize({ width: 1200, height: 800 });
  await page.locator("thead").waitFor();
});

test("a log's hang and axis end with the log, on a clock with no zone", async () => {
  const hang = { since: 900, until: 1000, label: "nothing is launched" };
  const origin = Date.UTC(2024, 0, 1, 12);
  const page = await open("log", timelinesPage(rounds(1, 9, { end: 1000, origin, zoneUnknown: true, hang })));
  const [plot, band] = await boxesOf(page.locator(".plot, .hang"));
  expect((band.x + band.width - plot.x) / plot.width).toBeCloseTo(1000 / 1020, 2);
  const ticks = await page.locator(".axis span").allTextContents();
  expect([ticks[0], ticks.at(-1)]).toEqual(["12:00:00.000", "12:00:01.000"]);
  expect(await page.locator(".hang-note").innerText()).toBe("Hung: nothing is launched");
});

test.each([
  ["desktop", {}, 1200],
  ["phone", PHONE, 390],
])("diff shows the code side by side, then the timelines (%s)", async (name, options, screen) => {
  const page = await openCommand(`diff-${name}`, ["diff", "spark-30325"], options);
  const [buggy, fixed] = await boxesOf(page.locator(".code tbody tr:first-child td"));
  expect([fixed.y, fixed.x > buggy.x, fixed.x + fixed.width <= screen]).toEqual([buggy.y, true, true]);
  expect(await page.locator(".code ins").allInnerTexts()).toContainEqual(
    expect.stringContaining("copy: CopyState"),
  );
  expect(await page.locator(".hang").count()).toBeGreaterThan(0);
});

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("the contents and the table of partings lead to their sections (%s)", async (name, options) => {
  const page = await openCommand(`diff-pair-${name}`, ["diff", "spark-3.5.5", "spark-4.1.2"], options);
  const { width, height } = page.viewportSize();
  const isOnScreen = async (heading) => {
    const { y } = await page.getByRole("heading", { name: heading, exact: true }).boundingBox();
    return y >= -1 && y < height;
  };
  expect([await isOnScreen("Where they part"), await isOnScreen("Seam rollback")]).toEqual([true, false]);
  await page.getByRole("navigation").getByRole("link", { name: "Seam rollback" }).click();
  expect(await isOnScreen("Seam rollback")).toBe(true);
  await page.getByRole("link", { name: "Contents" }).click();
  expect(await isOnScreen("Summary")).toBe(true);
  await page.getByRole("link", { name: "spark-51272", exact: true }).click();
  expect(await isOnScreen("spark-51272")).toBe(true);

  const deadLinks = (links) => links.filter(({ hash }) => !document.getElementById(hash.slice(1))).length;
  expect(await page.locator("nav a, table a").evaluateAll(deadLinks)).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});

test("the backticks of a fault's story are set as code", async () => {
  const page = await openCommand("diff-story", ["diff", "spark-13279"]);
  const summary = page.locator("section").first();
  expect(await summary.locator("code").first().innerText()).toBe("TaskSetManager.addPendingTask");
  expect(await summary.innerText()).not.toContain("`");
});
