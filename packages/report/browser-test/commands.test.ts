import { expect, test } from "vitest";
import { open, openCommand, PHONE, ticks, tooltipAt } from "./browser.js";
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
  const labels = await ticks(page);
  expect([labels[0], labels.at(-1)]).toEqual(["12:00:00.000", "12:00:01.000"]);
  expect(await page.locator(".hang-note").innerText()).toBe("Hung: nothing is launched");
});

test("on a phone the axis of a log has two ticks, however long the log", async () => {
  const origin = Date.UTC(2024, 0, 1, 12, 0, 1);
  const lengths = [900, 6500, 15_000, 50_000, 400_000, 5_000_000];
  const blocks = lengths.map((end) => ({ kind: "timelines", timelines: [rounds(1, 1, { end, origin })] }));
  const page = await open("log-phone", pageOf(...blocks), PHONE);
  for (const axis of await page.locator(".axis").all()) {
    const [first, second] = await boxesOf(axis.locator("span"));
    expect(second.x).toBeGreaterThan(first.x + first.width);
  }
});

test("variants that part at the drain are marked there, in the words of the text", async () => {
  const page = await openCommand("run-drain", ["run", "found-late-notice"]);
  expect(await page.locator("main").innerText()).toContain("The variants first part at the drain.");
  await page.locator(".parting .marker").first().hover();
  expect(await page.locator("#tooltip").innerText()).toBe("the variants part (the drain)");
  const tick = await page
    .locator(".axis div", { hasText: /^drain$/ })
    .first()
    .boundingBox();
  expect(Math.abs((await page.locator(".moment.parting").first().boundingBox()).x - tick.x)).toBeLessThan(2);
  expect(await ticks(page)).not.toContain("14");
});

test("on a phone diff shows one side's code above the other's, and breaks no name", async () => {
  const page = await openCommand("diff-phone", ["diff", "spark-30325"], PHONE);
  const [buggy, fixed] = [await boxesOf(page.locator(".code del")), await boxesOf(page.locator(".code ins"))];
  expect(fixed[0].y).toBeGreaterThan(buggy.at(-1).y);
  const fontSize = await page
    .locator(".code td")
    .first()
    .evaluate((cell) => getComputedStyle(cell).fontSize);
  expect(fontSize).toBe("12px");
  const brokenNames = (cells) =>
    cells.flatMap((cell) => {
      const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
      const broken = [];
      while (texts.nextNode()) {
        for (const { 0: name, index } of texts.currentNode.data.matchAll(/\w+/g)) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + name.length);
          if (range.getClientRects().length > 1) broken.push(name);
        }
      }
      return broken;
    });
  expect(await page.locator(".code td").evaluateAll(brokenNames)).toEqual([]);
});

test("diff shows the code side by side, then the timelines", async () => {
  const page = await openCommand("diff-desktop", ["diff", "spark-30325"]);
  const [buggy, fixed] = await boxesOf(page.locator(".code tbody tr:first-child td"));
  expect([fixed.y, fixed.x > buggy.x, fixed.x + fixed.width <= 1200]).toEqual([buggy.y, true, true]);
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
