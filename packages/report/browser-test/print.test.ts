import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TimelineRecorder } from "../src/index.js";
import { drag, open, PHONE } from "./browser.js";
import { pageOf, timelinesPage } from "./pages.js";

const FAILED = [0xe0, 0x18, 0x2d];
const LOST = [0x1c, 0x21, 0x28];
const PARTING = [0x7a, 0x52, 0x00];

/** Prints as a browser does by default, without backgrounds. */
async function print(page, name, options = {}) {
  const pdf = await page.pdf({ format: "A4", ...options });
  if (process.env.SCREENSHOT_DIR) writeFileSync(join(process.env.SCREENSHOT_DIR, `${name}.pdf`), pdf);
  return pdf;
}

/** For each row of a sheet's pixels, the columns that have a colour. */
function rowsOf(pdf, sheet, color) {
  const args = ["-r", "100", "-f", `${sheet}`, "-l", `${sheet}`, "-"];
  const image = execFileSync("pdftoppm", args, { input: pdf, maxBuffer: 2 ** 26 });
  const [header, width, height] = /^P6\s(\d+) (\d+)\s255\s/.exec(image.toString("latin1", 0, 32));
  const has = (x, y) =>
    color.every((part, at) => Math.abs(image[header.length + 3 * (y * +width + x) + at] - part) < 12);
  const columns = [...Array(+width).keys()];
  return Array.from({ length: +height }, (_, y) => columns.filter((x) => has(x, y)));
}

/** A task that runs from step 60 to step 90, with a marker at its start. The second executor is idle. */
function markedTask(outcome = "failed") {
  const recorder = new TimelineRecorder();
  recorder.ended(recorder.launched({ executor: "1", stage: 0, attempt: 0, partition: 0 }, 60), outcome, 90);
  recorder.executor("2");
  recorder.mark("parting", 60, "");
  return recorder.finish({ title: "one task", unit: "steps", end: 100 });
}

test.each([false, true])(
  "on A4 a task starts at its marker, and the legend has colour (landscape: %s)",
  async (landscape) => {
    const page = await open("print", timelinesPage(markedTask()));
    const pdf = await print(page, `print-${landscape}`, { landscape });
    const failed = rowsOf(pdf, 1, FAILED).filter((row) => row.length > 0);
    const [marker] = rowsOf(pdf, 1, PARTING).findLast((row) => row.length > 0);
    expect(failed[2].length).toBeGreaterThan(100);
    expect(Math.abs(failed[2][0] - marker)).toBeLessThan(5);
    // The legend's square is the lowest thing of that colour.
    expect(failed.at(-3).length).toBeLessThan(20);
  },
);

test.each([
  ["a box", (page) => drag(page, [0.7, 0.05], [0.8, 0.4])],
  [
    "keys",
    async (page) => {
      for (const key of ["ArrowRight", "+", "+", "+"]) await page.locator(".plot").press(key);
    },
  ],
  [
    "the button",
    async (page) => {
      for (let press = 0; press < 4; press++) await page.locator("[name=in]").click();
    },
  ],
])("a timeline that is magnified by %s is on paper as on screen", async (how, magnify) => {
  const page = await open("print-magnified", timelinesPage(markedTask()));
  await magnify(page);
  const rows = rowsOf(await print(page, `print-magnified-${how}`), 1, FAILED);
  // Unmagnified, the task is about 200 pixels long.
  expect(rows.filter((row) => row.length > 300).length).toBeGreaterThan(20);
});

test("a label that is cut short keeps its arrow, on a phone and on paper", async () => {
  const timeline = { ...markedTask(), markers: [{ kind: "parting", time: 80, label: ". ".repeat(200) }] };
  const page = await open("cut-label", timelinesPage(timeline), PHONE);
  const [flag, label] = [
    await page.locator(".marker").boundingBox(),
    await page.locator(".marker span").boundingBox(),
  ];
  expect(flag.x + flag.width - (label.x + label.width)).toBeGreaterThanOrEqual(10);
  const rows = rowsOf(await print(page, "cut-label"), 1, PARTING);
  const [line] = rows.findLast((row) => row.length > 0);
  expect(Math.max(...rows.map((row) => row.filter((x) => Math.abs(x - line) < 6).length))).toBeGreaterThan(4);
});

test("the last of many timelines is on paper, in the colours of paper, and the screen is as before", async () => {
  const timelines = Array.from({ length: 32 }, () => markedTask("lost"));
  const page = await open("print-long", timelinesPage(...timelines), { colorScheme: "dark" });
  const before = await page.screenshot();
  const pdf = await print(page, "print-long");
  const sheets = pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
  expect(sheets).toBeGreaterThan(3);
  const bars = rowsOf(pdf, sheets, LOST).filter((row) => row.filter((x) => x > 400).length > 150);
  expect(bars.length).toBeGreaterThan(20);
  expect((await page.screenshot()).equals(before)).toBe(true);
});

test("a wide table loses no column on paper", async () => {
  const columns = Array.from({ length: 9 }, (_, column) => `long_heading_${column}`);
  const page = await open(
    "print-table",
    pageOf({ kind: "table", columns, rows: [columns.map((_, column) => `cell${column}`)] }),
  );
  const text = execFileSync("pdftotext", ["-", "-"], { input: await print(page, "print-table") }).toString();
  expect(text).toContain("long_heading_8");
  expect(text).toContain("cell8");
});
