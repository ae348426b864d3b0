import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { renderPage } from "../src/index.js";

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const path = process.env.CHROMIUM_PATH ?? onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM_PATH.");
  return path;
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});
const folder = mkdtempSync(join(tmpdir(), "stagelab-report-"));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function open(name, content, options = {}) {
  const file = join(folder, `${name}.html`);
  writeFileSync(file, renderPage(content));
  return openFile(name, file, options);
}

/** Opens the page that the built command writes when it is given these arguments and `--html`. */
export function openCommand(name, args, options = {}) {
  const file = join(folder, `${name}.html`);
  spawnSync(process.execPath, [
    join(import.meta.dirname, "../../cli/bin/stagelab.js"),
    ...args,
    "--html",
    file,
  ]);
  return openFile(name, file, options);
}

export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** Opens the page from a file, offline. The test fails if the page logs an error or asks for anything else. */
async function openFile(name, file, options) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 1000 }, ...options });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  onTestFinished(async () => {
    const { SCREENSHOT_DIR } = process.env;
    if (SCREENSHOT_DIR) await page.screenshot({ path: join(SCREENSHOT_DIR, `${name}.png`), fullPage: true });
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Moves the pointer to shares of a plot's width and height. */
export async function pointAt(page, across, down, plot = 0) {
  const target = page.locator(".plot").nth(plot);
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.move(x + across * width, y + down * height);
}

export async function drag(page, from, to) {
  await pointAt(page, ...from);
  await page.mouse.down();
  await pointAt(page, ...to);
  await page.mouse.up();
}

/** Moves a finger through these shares of the plot's width and height. */
export async function swipe(page, ...path) {
  const { x, y, width, height } = await page.locator(".plot").boundingBox();
  const device = await page.context().newCDPSession(page);
  for (const [index, [across, down]] of path.entries()) {
    const touchPoints = [{ x: x + across * width, y: y + down * height }];
    await device.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
  }
  // A finger that lifts at speed starts a fling, and Chromium spends the next tap on stopping it.
  await page.waitForTimeout(200);
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export const ticks = (page) => page.locator(".axis span").allTextContents();

/** The share of a plot that its tasks cover. */
export function paintedShare(page, plot = 0) {
  const read = (canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.filter(Boolean).length / pixels.length;
  };
  return page.locator("canvas").nth(plot).evaluate(read);
}

export async function tooltipAt(page, across, down, plot = 0) {
  await pointAt(page, across, down, plot);
  return page.locator("#tooltip").textContent();
}

/** The canvas's [red, green, blue, alpha] at shares of its width and height. */
export function pixelAt(page, across, down, plot = 0) {
  const read = (canvas, [x, y]) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(canvas, -Math.floor(x * canvas.width), -Math.floor(y * canvas.height));
    return [...copy.getImageData(0, 0, 1, 1).data];
  };
  return page.locator("canvas").nth(plot).evaluate(read, [across, down]);
}
