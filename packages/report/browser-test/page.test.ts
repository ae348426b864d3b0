import { expect, test } from "vitest";
import { TimelineRecorder } from "../src/index.js";
import { drag, open, PHONE, pixelAt, pointAt, tooltipAt } from "./browser.js";
import { pageOf, rounds, smallHang, timelinesPage } from "./pages.js";

test.each([1, 1.5, 2])(
  "pointing names each of the tasks that ran at once (pixel ratio %d)",
  async (ratio) => {
    const page = await open(`small-${ratio}`, timelinesPage(smallHang()), { deviceScaleFactor: ratio });
    for (const partition of [0, 1, 2]) {
      expect(await tooltipAt(page, 0.1, (partition + 0.5) / 6)).toBe(
        `Partition ${partition} of stage 0.0\nExecutor e1\nLaunched at step 0\nAfter 2 steps: succeeded`,
      );
    }
    expect(await tooltipAt(page, 0.45, 0.58)).toContain("lost with its executor");
    await pointAt(page, 0.7, 0.75);
    expect(await page.locator("#tooltip").isVisible()).toBe(false);
  },
);

test("a task is as high on one executor as on another, in every timeline of a group", async () => {
  const burst = (...counts) => {
    const recorder = new TimelineRecorder();
    for (const [executor, count] of counts.entries()) {
      for (let partition = 0; partition < count; partition++)
        recorder.ended(
          recorder.launched({ executor: `${executor}`, stage: 0, attempt: 0, partition }, 0),
          "succeeded",
          9,
        );
    }
    return recorder.finish({ title: "burst", unit: "steps", end: 9 });
  };
  const page = await open("scale", timelinesPage(burst(108, 158), burst(79, 79)));
  const covers = async (plot, row, share) => (await pixelAt(page, 0.5, (row + share) / 2, plot))[3] === 255;
  expect([await covers(0, 0, 0.66), await covers(0, 0, 0.71), await covers(0, 1, 0.97)]).toEqual([
    true,
    false,
    true,
  ]);
  expect([await covers(1, 0, 0.47), await covers(1, 0, 0.53)]).toEqual([true, false]);
});

test("the growth chart has its values as text", async () => {
  const points = [
    { tasks: 1000, ms: 2.5 },
    { tasks: 200_000, ms: 6300 },
  ];
  const page = await open(
    "growth-values",
    pageOf({ kind: "growth", series: [{ name: "baseline", points }] }),
    PHONE,
  );
  expect(await page.locator(".growth .legend").innerText()).toMatch(
    /baseline\s+1,000: 2.5 ms 200,000: 6.3 s/,
  );
});

test("a hang fills the plot from the last task to the edge, and says what is stuck", async () => {
  const page = await open("hang", timelinesPage(smallHang()));
  const plot = await page.locator(".plot").boundingBox();
  const hang = await page.locator(".hang").boundingBox();
  expect(hang.width / plot.width).toBeGreaterThan(0.25);
  expect(hang.x + hang.width).toBeCloseTo(plot.x + plot.width, 0);
  const since = (hang.x - plot.x) / plot.width;
  expect(await tooltipAt(page, since - 0.01, 0.1)).toContain("Partition 0 of stage 1.1");
  expect(await tooltipAt(page, since + 0.01, 0.1)).toContain("Hung since step 6");
  expect(await page.locator(".hang").innerText()).toBe("Hung\npartition 1 of stage 1 is never launched");
});

test("among 200,000 tasks one failure can be seen, and magnifying reaches a single task", async () => {
  const page = await open(
    "large",
    timelinesPage(rounds(200, 200_000, { failing: 100_100 }), rounds(200, 100_000)),
  );
  const failure = [500 / 1020 + 0.001, 100.5 / 200];
  expect(await pixelAt(page, ...failure)).toEqual([0xe0, 0x18, 0x2d, 255]);
  expect(await tooltipAt(page, ...failure)).toMatch(/^Partition 100100 .*failed$/s);
  // The shorter run is drawn to the same scale.
  expect((await pixelAt(page, 0.48, 0.5, 1))[3]).toBe(255);
  expect((await pixelAt(page, 0.5, 0.5, 1))[3]).toBe(0);

  await drag(page, [600 / 1020, 0.5], [620 / 1020, 0.6]);
  expect(await tooltipAt(page, 5.5 / 20, 3.5 / 20)).toContain(`Partition ${605 * 200 + 103} `);
  expect((await pixelAt(page, 0.1, 0.5, 1))[3]).toBe(0);
  await page.getByRole("button", { name: "Show all" }).first().click();
  expect(await tooltipAt(page, ...failure)).toContain("Partition 100100 ");
});

test("thousands of executors and markers stay legible, in wall time", async () => {
  const markers = Array.from({ length: 5000 }, (_, executor) => ({
    kind: "executorLost",
    time: 1000 + executor / 10,
    label: `executor ${executor} lost`,
    executor,
  }));
  const timeline = { ...rounds(5000, 200_000, { origin: Date.UTC(2024, 0, 1, 12) }), markers };
  const page = await open("wide", timelinesPage(timeline));
  expect(await page.locator(".executors div").count()).toBeLessThan(16);
  expect(await page.locator(".marker").count()).toBeLessThan(16);
  expect(await tooltipAt(page, 0.26, 0.5)).toContain("Launched at 2024-01-01 12:00:01.000 UTC");
  await page.locator(".marker").first().hover();
  expect(await page.locator("#tooltip").textContent()).toMatch(/^executor 0 lost .*and \d+ more$/s);
});

test("the page and its canvas follow the colour scheme", async () => {
  const page = await open("dark", timelinesPage(smallHang()));
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const lostTask = async () => (await pixelAt(page, 0.38, 0.6))[0];
  expect(await background()).toBe("rgb(255, 255, 255)");
  expect(await lostTask()).toBeLessThan(50);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).toBe("rgb(17, 21, 26)");
  await expect.poll(lostTask, { timeout: 30_000 }).toBeGreaterThan(200);
});

test("markup in any string is shown as text", async () => {
  const text = `</script></title></pre><!--"'><b id="injected">&amp; $&`;
  const blocks = [
    { kind: "paragraph", text },
    { kind: "preformatted", text },
    { kind: "table", columns: [text], rows: [[{ text, detail: text }], [{ text, linked: true }]] },
    { kind: "growth", series: [{ name: text, detail: text, points: [{ tasks: 1, ms: 1 }] }] },
    { kind: "timelines", timelines: [smallHang(text)] },
  ];
  const page = await open("markup", {
    title: text,
    subtitle: text,
    contents: [text],
    sections: [{ heading: text, blocks }],
  });
  expect(await page.title()).toBe(text);
  expect(await tooltipAt(page, 0.1, 0.1)).toContain(`Executor ${text}`);
  for (const selector of [
    "h1",
    "h2",
    "nav a",
    "th a",
    "pre",
    "th",
    "figcaption",
    ".legend",
    ".hang",
    ".marker",
    ".executors",
  ]) {
    expect(await page.locator(selector).first().textContent()).toContain(text);
  }
  expect(await page.locator("#injected").count()).toBe(0);
});

test("a timeline far down the page is drawn when it is reached", async () => {
  const page = await open("long", timelinesPage(...Array.from({ length: 40 }, () => smallHang())));
  await page.locator(".timeline").last().scrollIntoViewIfNeeded();
  await expect.poll(() => tooltipAt(page, 0.1, 0.1, 39), { timeout: 30_000 }).toContain("Partition 0");
});

test("a timeline with no tasks still shows its hang", async () => {
  const hang = { since: 0, label: "no executors" };
  const page = await open(
    "empty",
    timelinesPage(new TimelineRecorder().finish({ title: "none", unit: "ms", end: 0, hang })),
  );
  expect(await tooltipAt(page, 0.1, 0.5)).toBe("Hung since 0\nno executors");
});

test.each([390, 1200])("tables and charts fit a screen %d pixels wide", async (width) => {
  const sizes = [25_000, 50_000, 100_000, 200_000];
  const series = [1, 2].map((exponent) => ({
    name: `variant ${exponent}`,
    detail: `exponent ${exponent}`,
    points: sizes.map((tasks) => ({ tasks, ms: (tasks / 5000) ** exponent })),
  }));
  const row = [
    "variant",
    ...sizes.map((_, index) => ({ text: "finished", detail: "3 samples", tone: index % 2 ? "bad" : "good" })),
  ];
  const content = pageOf(
    { kind: "table", columns: ["Variant", ...sizes.map(String)], rows: [row, row] },
    { kind: "growth", series },
    { kind: "timelines", timelines: [smallHang()] },
  );
  const page = await open(`screen-${width}`, content, { viewport: { width, height: 800 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  expect(await page.locator(".growth circle").count()).toBe(8);
});
